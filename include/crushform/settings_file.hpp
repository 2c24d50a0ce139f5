#pragma once

#include <crushform/result.hpp>
#include <crushform/settings.hpp>

#include <filesystem>
#include <string_view>

/// Part of crushform::assets.
namespace crushform {

/// Applies a TOML settings file at `priority`, and then its table `[device_profiles.NAME]`, if one is named, at that
/// priority or `Priority::device_profile`, whichever is higher. The other device profiles are checked too.
/// If anything is refused, `settings` is unchanged.
Status apply_settings_file(Settings& settings, const std::filesystem::path& path, std::string_view device_profile = {},
                           Priority priority = Priority::project);

} // namespace crushform
