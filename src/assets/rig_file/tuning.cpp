#include <crushform/rig_file.hpp>

#include "assets/rig_file/reader.hpp"
#include "assets/rig_file/schema.hpp"
#include "assets/rig_file/toml_editor.hpp"
#include "assets/text.hpp"
#include "core/text/nearest.hpp"
#include "rigging/rigger.hpp"

#include <crushform/assets.hpp>

#include <algorithm>

namespace crushform {
namespace {

using namespace rig_file;

constexpr std::array<Field<PartOverride, std::optional<Vec3>>, 4> part_vectors{{{"pin", &PartOverride::pin},
                                                                                {"axis", &PartOverride::axis},
                                                                                {"latch", &PartOverride::latch},
                                                                                {"outward", &PartOverride::outward}}};

constexpr std::array<Field<PartOverride, std::optional<float>>, 7> part_numbers{
    {{"thickness_m", &PartOverride::thickness_m},
     {"open_angle_deg", &PartOverride::open_angle_rad},
     {"mass_kg", &PartOverride::mass_kg},
     {"loosen_crush_m", &PartOverride::loosen_crush_m},
     {"detach_crush_m", &PartOverride::detach_crush_m},
     {"tear_impulse_ns", &PartOverride::tear_impulse_ns},
     {"shake_off_deg", &PartOverride::shake_off_rad}}};

TomlPath below(TomlPath path, const TomlStep& step) {
    path.push_back(step);
    return path;
}

/// A part without a name goes by its first node.
std::string_view name_in(const TomlValue& part) {
    const TomlValue* name = part.find("name");
    if (name == nullptr || name->text.empty()) {
        name = part.find("nodes");
        name = name != nullptr && !name->items.empty() ? &name->items.front() : name;
    }
    return name != nullptr ? std::string_view{name->text} : std::string_view{};
}

/// Makes a rig file's text say what it does not say yet.
class Tuner {
public:
    explicit Tuner(TomlEditor& editor) : editor_(editor) {}

    void write(const RigTuning& tuning) {
        if (tuning.profile) {
            write_profile(*tuning.profile);
        }
        for (const PartOverride& part : tuning.parts) {
            for (const auto& [key, member] : part_vectors) {
                if (const std::optional<Vec3>& vector = part.*member) {
                    write_vector(place_in_part(part.name, key), *vector);
                }
            }
            for (const auto& [key, member] : part_numbers) {
                if (const std::optional<float>& number = part.*member) {
                    write_number(place_in_part(part.name, key), *number, key.ends_with("_deg"));
                }
            }
        }
    }

private:
    void write_number(const TomlPath& path, float number, bool as_degrees = false) {
        const TomlValue* old = editor_.find(path);
        if (old == nullptr || static_cast<float>(old->number * (as_degrees ? radians_per_degree : 1.0)) != number) {
            editor_.set(path, as_degrees ? degrees_text(number, 12) : toml_number(number));
        }
    }

    void write_vector(const TomlPath& path, const Vec3& vector) {
        if (editor_.find(path) == nullptr) {
            editor_.set(path, "[0.0, 0.0, 0.0]");
        }
        for (int axis = 0; axis < 3; ++axis) {
            write_number(below(path, static_cast<std::size_t>(axis)), vector[axis]);
        }
    }

    /// Whether a field of the profile is in the file or must be. `profile = "name"` then becomes a table.
    bool needs_field(const TomlPath& path, bool differs) {
        if (const TomlValue* profile = editor_.find({"profile"});
            differs && profile != nullptr && profile->kind == TomlKind::string) {
            editor_.wrap({"profile"}, "name");
        }
        return differs || editor_.find(path) != nullptr;
    }

    void write_profile_name(const std::string& name) {
        const TomlValue* profile = editor_.find({"profile"});
        const bool is_bare = profile != nullptr && profile->kind == TomlKind::string;
        const TomlPath path = is_bare ? TomlPath{"profile"} : TomlPath{"profile", "name"};
        const TomlValue* old = editor_.find(path);
        if (profile == nullptr || !equal_ignoring_case(old != nullptr ? old->text : Profile{}.name, name)) {
            editor_.set(path, toml_string(name));
        }
    }

    void write_profile(const Profile& profile) {
        const auto named = find_profile(profile.name);
        const Profile base = named ? *named : Profile{};
        write_profile_name(base.name);
        const auto write_field = [&](const TomlPath& path, float number, float usual) {
            if (needs_field(path, number != usual)) {
                write_number(path, number);
            }
        };
        for (const auto& [zone_key, zone] : profile_zones) {
            for (const auto& [key, member] : zone_numbers) {
                write_field({"profile", zone_key, key}, profile.*zone.*member, base.*zone.*member);
            }
        }
        for (const auto& [key, member] : profile_numbers) {
            write_field({"profile", key}, profile.*member, base.*member);
        }
        if (const TomlPath path{"profile", "deform_collision"};
            needs_field(path, profile.deform_collision != base.deform_collision)) {
            if (const TomlValue* old = editor_.find(path); old == nullptr || old->boolean != profile.deform_collision) {
                editor_.set(path, profile.deform_collision ? "true" : "false");
            }
        }
    }

    /// Of several tables about one part, the last that has the key decides its value.
    TomlPath place_in_part(const std::string& name, std::string_view key) {
        const TomlValue* parts = editor_.find({"part"});
        const std::size_t count = parts != nullptr ? parts->items.size() : 0;
        std::optional<std::size_t> chosen;
        bool has_key = false;
        for (std::size_t i = 0; i < count; ++i) {
            if (const TomlValue& part = parts->items[i];
                name_in(part) == name && (!has_key || part.find(key) != nullptr)) {
                chosen = i;
                has_key = part.find(key) != nullptr;
            }
        }
        if (!chosen) {
            editor_.append_table("part", "name = " + toml_string(name));
        }
        return {"part", chosen.value_or(count), key};
    }

    TomlEditor& editor_;
};

Status check_rig_text(const TomlEditor& editor, const std::filesystem::path& file) {
    if (!editor.status()) {
        return editor.status();
    }
    const auto read = read_rig_file(editor.root(), file);
    return read ? Status{} : read.error();
}

} // namespace

Status save_tuning(const std::filesystem::path& file, const RigTuning& tuning) {
    if (!is_rig_file(file)) {
        return assets::file_error(file, "is not a rig file, whose name ends in .toml");
    }
    if (const Status status = rigging::check_overrides({.profile = tuning.profile, .parts = tuning.parts}); !status) {
        return assets::file_error(file, "not saved: " + status.error().message);
    }
    const auto bytes = read_file(file);
    if (!bytes) {
        return bytes.error();
    }
    TomlEditor editor{*bytes, file.string()};
    if (Status status = check_rig_text(editor, file); !status) {
        return status;
    }
    Tuner{editor}.write(tuning);
    if (const Status status = check_rig_text(editor, file); !status) {
        return Error{"not saved, since it would not read back: " + status.error().message};
    }
    return std::ranges::equal(editor.bytes(), *bytes) ? Status{} : write_file(file, editor.bytes());
}

} // namespace crushform
