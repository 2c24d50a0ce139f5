#pragma once

#include "cli/commands.hpp"

#include <crushform/rigging.hpp>
#include <crushform/settings.hpp>

namespace crushform::cli {

/// The defaults, then the file, its device profile and each `--set`.
Result<Settings> load_settings(const SettingsSources& sources);

/// Imports and rigs the car, and prints its warnings on standard error.
Result<Vehicle> load_car(const CarSource& source);

} // namespace crushform::cli
