// Project Settings, from the settings' one declaration.

#include "core.hpp"
#include "records.hpp"

namespace crushform::godot {

void fields(Fields& each, Surface& it) {
    each("name", it.name)("dirt_per_s", it.dirt_per_s)("wash_per_s", it.wash_per_s)("sound", it.sound)("effect",
                                                                                                       it.effect);
}

namespace {

constexpr std::string_view surfaces_path = "crushform/dirt/surfaces";
/// Godot's PROPERTY_HINT_RANGE and PROPERTY_HINT_ENUM.
constexpr int range_hint = 1;
constexpr int enum_hint = 2;

/// Each material has parameters of its own in place of offsets, a ShaderMaterial takes the place of a look, and
/// collision layers that of a collision profile.
bool applies(const SettingInfo& info) {
    return !info.key.ends_with("_data_offset") && !info.key.starts_with("look.") &&
           !info.key.ends_with("collision_profile");
}

std::string path_of(const SettingInfo& info) {
    std::string path{info.key};
    std::ranges::replace(path, '.', '/');
    return (path == info.key ? "crushform/general/" : "crushform/") + path;
}

Variant variant_of(const SettingValue& value) {
    return std::visit([](const auto& each) { return to_godot(each); }, value);
}

SettingValue setting_of(const Variant& value) {
    switch (value.type()) {
    case GDEXTENSION_VARIANT_TYPE_BOOL:
        return from_godot<bool>(value);
    case GDEXTENSION_VARIANT_TYPE_INT:
        return std::to_string(from_godot<std::int64_t>(value));
    case GDEXTENSION_VARIANT_TYPE_FLOAT:
        return from_godot<double>(value);
    default:
        return value.text();
    }
}

void declare(std::string_view path, const Variant& initial, int hint = 0, const std::string& hint_text = "") {
    const Variant project = Variant::singleton("ProjectSettings");
    if (!from_godot<bool>(project.call("has_setting", {path}))) {
        project.call("set_setting", {path, initial});
    }
    project.call("set_initial_value", {path, initial});
    project.call("set_as_basic", {path, to_godot(true)});
    Fields property;
    property.put("name", Variant{path}).put("type", initial.type()).put("hint", hint).put("hint_string", hint_text);
    project.call("add_property_info", {property.dictionary()});
}

/// Feature overrides, such as `.mobile`, serve as device profiles.
Status read_project_settings(Core& core) {
    const Variant project = Variant::singleton("ProjectSettings");
    std::string path;
    try {
        std::vector<Assignment> assignments;
        for (const SettingInfo& info : setting_infos()) {
            if (applies(info)) {
                path = path_of(info);
                const Variant value = project.call("get_setting_with_override", {to_godot(path)});
                assignments.push_back({std::string{info.key}, setting_of(value), path});
            }
        }
        path = surfaces_path;
        Settings settings = core.world.settings();
        const Variant surfaces = project.call("get_setting_with_override", {surfaces_path});
        for (const Status& status :
             {settings.apply(assignments), settings.set_surfaces(from_godot<std::vector<Surface>>(surfaces))}) {
            if (!status) {
                return status;
            }
        }
        return core.world.set_settings(settings);
    } catch (const std::runtime_error& error) {
        return Error{path + ": " + error.what()};
    }
}

std::string execute(Core& core, const std::string& line) {
    Settings settings = core.world.settings();
    const Result<std::string> reply = settings.execute(line);
    if (!reply) {
        return reply.error().message;
    }
    const Status status = core.world.set_settings(settings);
    return status ? *reply : status.error().message;
}

} // namespace

void declare_settings() {
    const Settings defaults;
    for (const SettingInfo& info : setting_infos()) {
        if (!applies(info)) {
            continue;
        }
        const SettingValue initial = *defaults.get(info.key);
        const bool is_whole = std::holds_alternative<int>(initial);
        if (is_whole || std::holds_alternative<double>(initial)) {
            declare(path_of(info), variant_of(initial), range_hint,
                    to_string(info.least) + "," + to_string(info.most) + (is_whole ? ",1" : ",0.0001") +
                        ",hide_control,suffix:" + std::string{info.unit});
            continue;
        }
        std::string choices;
        for (const std::string_view choice : info.choices) {
            choices.append(choices.empty() ? "" : ",").append(choice);
        }
        declare(path_of(info), variant_of(initial), choices.empty() ? 0 : enum_hint, choices);
    }
    declare(surfaces_path, to_godot(standard_surfaces()));
}

void add_settings_methods(Methods& methods) {
    methods.add("read_project_settings", read_project_settings);
    methods.add("execute", execute);
    methods.add("setting", [](Core& core, const std::string& name) {
        const Result<SettingValue> value = core.world.settings().get(name);
        if (!value) {
            throw std::runtime_error{value.error().message};
        }
        return variant_of(*value);
    });
    methods.add("profile_names",
                [](Core&) { return std::vector<std::string>{profile_names().begin(), profile_names().end()}; });
}

} // namespace crushform::godot
