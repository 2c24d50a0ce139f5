#include "assets/collision_profiles.hpp"

#include "core/text/nearest.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace crushform {
namespace {

constexpr std::array<std::string_view, 2> list_keys{"blocks", "ignores"};

Result<CollisionChannel> read_channel(const TomlValue& item) {
    const Result<std::string> word = read_string(item);
    if (!word) {
        return word.error();
    }
    const std::span<const std::string_view> names = collision_channel_names();
    const auto found =
        std::ranges::find_if(names, [&](std::string_view name) { return equal_ignoring_case(name, *word); });
    if (found == names.end()) {
        return item.error(item.path + " cannot be " + toml_string(*word) + "; " + suggest(*word, names));
    }
    return static_cast<CollisionChannel>(found - names.begin());
}

Result<CollisionProfile> read_profile(const TomlValue& table) {
    CollisionProfile profile;
    std::map<CollisionChannel, bool> said;
    for (const TomlValue& list : table.items) {
        const bool blocks = equal_ignoring_case(list.key, list_keys[0]);
        if (!blocks && !equal_ignoring_case(list.key, list_keys[1])) {
            return list.error("unknown key " + toml_string(list.path) + "; " + suggest(list.key, list_keys));
        }
        if (list.kind != TomlKind::array) {
            return list.error(list.path + R"( takes a list, such as ["world", "characters"])");
        }
        for (const TomlValue& item : list.items) {
            const Result<CollisionChannel> channel = read_channel(item);
            if (!channel) {
                return channel.error();
            }
            if (said.try_emplace(*channel, blocks).first->second != blocks) {
                return item.error(table.path + " both blocks and ignores " + toml_string(item.text) +
                                  "; keep one of the two");
            }
            profile.set_blocks(*channel, blocks);
        }
    }
    return profile;
}

} // namespace

Status define_collision_profiles(Settings& settings, const TomlValue& tables, Priority priority) {
    const std::string advice = " must be a table, such as [collision_profiles.debris]";
    if (tables.kind != TomlKind::table) {
        return tables.error(tables.path + advice);
    }
    for (const TomlValue& table : tables.items) {
        if (table.kind != TomlKind::table) {
            return table.error(table.path + advice);
        }
        const auto first = std::ranges::find_if(
            tables.items, [&](const TomlValue& other) { return equal_ignoring_case(other.key, table.key); });
        if (&*first != &table) {
            return table.error(first->path + " is already defined at " + first->origin + "; keep one of the two");
        }
        const Result<CollisionProfile> profile = read_profile(table);
        if (!profile) {
            return profile.error();
        }
        settings.define_collision_profile(table.key, *profile, priority);
    }
    return {};
}

} // namespace crushform
