#pragma once

#include "cli/commands.hpp"

#include <crushform/rigging.hpp>
#include <crushform/world.hpp>

namespace crushform::cli {

/// The defaults with the standard surfaces, then the file, its device profile and each `--set`.
Result<Settings> load_settings(const SettingsSources& sources);

/// What the flags correct about the car.
Result<RigOverrides> read_overrides(const CarSource& source);

/// The car's own file, or the built-in sedan's.
Result<std::filesystem::path> car_path(const CarSource& source);

/// A rig can be cooked without its model.
enum class Needs { model, rig };

/// Imports and rigs the car, and prints its warnings on standard error.
Result<Vehicle> load_car(const CarSource& source, Needs needs = Needs::model);

/// The same, in silence.
Result<Vehicle> reload_car(const CarSource& source);

/// Gives the body the damage in a file, unless the path is empty.
Status load_damage(World& world, BodyId body, const std::filesystem::path& file);

/// As `--forward` and `--up` take it, such as "-z".
std::string_view axis_name(Axis axis);

/// Refuses a flag's number, NaN too, unless it is from `least` to `most`. `unit` may be empty.
Status check_range(std::string_view flag, double value, double least, double most, std::string_view unit);

} // namespace crushform::cli
