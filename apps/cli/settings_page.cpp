#include "cli/settings_page.hpp"

#include <crushform/settings.hpp>

namespace crushform::cli {
namespace {

constexpr std::string_view introduction =
    R"(<!-- Made by `./run crushform settings --markdown > docs/settings.md`. Do not edit. -->
# Settings

One `crushform::Settings` object serves a world. A key carries its unit in its name; the API itself is SI.
`crushform settings` lists the values in force and who set each.

## The settings file

Every key is optional, and so are `format` and `version`. Letter case does not matter in keys or choices.

```toml
format = "crushform-settings"
version = 1
default_profile = "arcade"

[collision]
max_pieces = 64

[device_profiles.handheld]
collision.deform = false
atlas.height = 128
```

The file may be UTF-8, UTF-16 or Windows-1252, with any line ends. An unknown key, a value of the wrong type or out
of range, or a slot larger than the atlas is an error that names the line, in any device profile too. A refused file
changes nothing.

## Collision profiles

`loose_parts.collision_profile` names a table that lists what swinging and fallen parts block and ignore. With no
name, or one that no table has, they use the built-in profile, which blocks only the world.

```toml
loose_parts.collision_profile = "debris"

[collision_profiles.debris]
blocks = ["physics_bodies", "loose_parts"]
ignores = ["characters"]
```

The words are `world`, `characters`, `cameras`, `sight_rays`, `destructibles`, `physics_bodies`, `loose_parts` and
`vehicles`. One that is in neither list is as in the built-in profile. Vehicles push a part and feel nothing back,
whatever a list says. `Settings::loose_part_collision` returns the profile in force, and
[the Jolt adapter](jolt.md#what-parts-collide-with) applies it.

## Surfaces

A `[surfaces.NAME]` table says what driving on the physical material of that name does. With no surfaces, as a
`Settings` object starts, neither driving nor weather soils a body.

```toml
[surfaces.mud]
mud_per_s = 0.075
wet_per_s = 0.02
sound = "mud"
effect = "mud"

[device_profiles.handheld.surfaces]   # empty, so this device has none
```

| key | default | range | meaning |
|---|---|---|---|
| `dust_per_s`, `mud_per_s`, `snow_per_s`, `wet_per_s` | `0` | 0 to 100 | At `dirt.reference_speed_mps`, the share of what is still clean that a tire covers each second, where it throws the most. |
| `wash_per_s` | `0` | 0 to 100 | The same for the share of dust, mud and snow that it washes off. |
| `sound`, `effect` | | | The game's own names for the rolling sound and effect, which `World::wheel` reports. |

The surfaces are one value: those of a file or a device profile replace all that were there, and an empty `[surfaces]`
means none. `standard_surfaces()` gives asphalt, gravel, dust, mud, snow, water and grass for `Settings::set_surfaces`,
and [the example file](../examples/settings.toml) has the same rows to copy. The command line starts with them; there,
`--set surfaces=none` turns them off and `--set surfaces=standard` puts them back over a file's.
[The Jolt adapter](jolt.md#surfaces) matches materials to the names.

## Priorities

| priority, lowest first | on the command line | in code |
|---|---|---|
| `default` | | `Settings{}` |
| `project` | `--settings game.toml` | `apply_settings_file(settings, "game.toml")`, or `settings.set(key, value)` |
| `device_profile` | `--device-profile handheld` | `apply_settings_file(settings, "game.toml", "handheld")` |
| `console` | `--set collision.deform=false` | `settings.execute("Crushform.Collision.Deform 0")` |

A write never displaces one of a higher priority, so applying the file again leaves a console value standing.
`set`, `apply` and `apply_settings_file` also take a `Priority`. A running world takes changed settings through
`World::set_settings`. `apply_settings_file` is in `crushform::assets`; the rest needs only core.

The console takes a key or a console name: `NAME` shows the value, and `NAME VALUE` or `NAME=VALUE` sets it. There a
switch is `true`, `on`, `yes` or `1`, or `false`, `off`, `no` or `0`.

## Adding a setting

Add a field, with its comment, to `include/crushform/settings.hpp`, and make this page again with the command on its
first line.

## Reference
)";

std::string code(std::string_view text) {
    return '`' + std::string{text} + '`';
}

std::string describe_range(const SettingInfo& info, const SettingValue& initial) {
    if (std::holds_alternative<bool>(initial)) {
        return "`true`, `false`";
    }
    if (!std::holds_alternative<std::string>(initial)) {
        return to_string(info.least) + " to " + to_string(info.most) + (info.clamped ? ", clamped" : "");
    }
    std::string choices;
    for (const std::string_view choice : info.choices) {
        choices += (choices.empty() ? "" : ", ") + code(choice);
    }
    return choices;
}

std::string describe(const SettingInfo& info) {
    const SettingValue initial = *Settings{}.get(info.key);
    const std::string console = info.console_name.empty() ? "" : " Console: " + code(info.console_name) + ".";
    return "| " + code(info.key) + " | " + code(to_string(initial)) + " | " + std::string{info.unit} + " | " +
           describe_range(info, initial) + " | " + std::string{info.meaning} + console + " |\n";
}

} // namespace

std::string settings_page() {
    std::string page{introduction};
    std::string last_heading;
    for (const SettingInfo& info : setting_infos()) {
        const std::size_t dot = info.key.find('.');
        const std::string heading =
            dot == std::string_view::npos ? "Top level" : code('[' + std::string{info.key.substr(0, dot)} + ']');
        if (heading != last_heading) {
            page += "\n### " + heading + "\n\n| key | default | unit | range | meaning |\n|---|---|---|---|---|\n";
            last_heading = heading;
        }
        page += describe(info);
    }
    return page;
}

} // namespace crushform::cli
