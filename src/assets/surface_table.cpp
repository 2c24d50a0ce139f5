#include "assets/surface_table.hpp"

#include "core/text/nearest.hpp"

#include <algorithm>
#include <array>

namespace crushform {
namespace {

/// The rates, and then the texts.
constexpr std::array<std::string_view, 7> keys{"dust_per_s", "mud_per_s", "snow_per_s", "wet_per_s",
                                               "wash_per_s", "sound",     "effect"};

template <typename Type>
Status store(Type& field, const Result<Type>& value) {
    if (!value) {
        return value.error();
    }
    field = *value;
    return {};
}

Status read_entry(Surface& surface, const TomlValue& entry) {
    DirtAmounts& dirt = surface.dirt_per_s;
    const std::array rates{&dirt.dust, &dirt.mud, &dirt.snow, &dirt.wet, &surface.wash_per_s};
    const std::array texts{&surface.sound, &surface.effect};
    const auto key =
        std::ranges::find_if(keys, [&](std::string_view own) { return equal_ignoring_case(own, entry.key); });
    if (key == keys.end()) {
        return entry.error(
            "unknown key " + toml_string(entry.path) + "; " +
            (find_setting(entry.key) ? "move " + entry.key + " above this table" : suggest(entry.key, keys)));
    }
    const auto index = static_cast<std::size_t>(key - keys.begin());
    return index < rates.size() ? store(*rates.at(index), read_float(entry))
                                : store(*texts.at(index - rates.size()), read_string(entry));
}

/// TOML tells keys apart by letter case, and settings do not.
Status check_distinct_keys(const TomlValue& table) {
    for (const TomlValue& entry : table.items) {
        const auto first = std::ranges::find_if(
            table.items, [&](const TomlValue& other) { return equal_ignoring_case(other.key, entry.key); });
        if (&*first != &entry) {
            return entry.error(first->path + " is already set at " + first->origin + "; keep one of the two");
        }
    }
    return {};
}

/// Core knows the limits but not the lines, so it is asked after each line.
Status check_at(const TomlValue& line, const Surface& surface) {
    const Status status = Settings{}.set_surfaces({surface});
    return status ? status : line.error(status.error().message);
}

Result<Surface> read_surface(const TomlValue& table) {
    if (table.kind != TomlKind::table) {
        return table.error(table.path + " must be a table, such as [surfaces.mud]");
    }
    Surface surface{.name = table.key};
    Status status = check_at(table, surface);
    status = status ? check_distinct_keys(table) : status;
    for (const TomlValue& entry : table.items) {
        status = status ? read_entry(surface, entry) : status;
        status = status ? check_at(entry, surface) : status;
    }
    if (!status) {
        return status.error();
    }
    return surface;
}

} // namespace

Status define_surfaces(Settings& settings, const TomlValue& tables, Priority priority) {
    if (tables.kind != TomlKind::table) {
        return tables.error(tables.path +
                            " must hold tables, such as [surfaces.mud]; for none, write an empty [surfaces]");
    }
    if (Status status = check_distinct_keys(tables); !status) {
        return status;
    }
    std::vector<Surface> surfaces;
    for (const TomlValue& table : tables.items) {
        Result<Surface> surface = read_surface(table);
        if (!surface) {
            return surface.error();
        }
        surfaces.push_back(*std::move(surface));
    }
    return settings.set_surfaces(std::move(surfaces), priority);
}

} // namespace crushform
