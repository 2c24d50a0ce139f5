#pragma once

#include <crushform/settings.hpp>

#include "assets/toml_document.hpp"

namespace crushform {

/// Replaces the surface table by the tables in `tables`, which is a settings file's `surfaces`.
Status define_surfaces(Settings& settings, const TomlValue& tables, Priority priority);

} // namespace crushform
