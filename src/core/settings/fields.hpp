#pragma once

#include "core/settings/declarations.hpp"

namespace crushform {

/// A float comes back as the decimal that it was written as: 0.1, not 0.100000001.
SettingValue read_field(SettingField field);

/// Converts the value to the field's type, and clamps or checks it. A refused value leaves the field as it was.
Status write_field(const SettingInfo& info, SettingField field, const SettingValue& value);

/// The text without the white space around it.
std::string_view trim(std::string_view text);

} // namespace crushform
