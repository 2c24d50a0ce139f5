#pragma once

#include <crushform/settings.hpp>

#include "assets/toml_document.hpp"

namespace crushform {

/// Defines a profile for each table in `tables`, which is a settings file's `collision_profiles`.
Status define_collision_profiles(Settings& settings, const TomlValue& tables, Priority priority);

} // namespace crushform
