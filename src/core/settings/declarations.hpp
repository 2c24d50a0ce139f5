#pragma once

#include <crushform/settings.hpp>

namespace crushform {

using SettingField = std::variant<bool*, int*, float*, std::string*>;

/// A setting's place in `setting_infos()`, by its key or console name.
Result<std::size_t> setting_index(std::string_view name);

SettingField setting_field(SettingValues& values, std::size_t index);

} // namespace crushform
