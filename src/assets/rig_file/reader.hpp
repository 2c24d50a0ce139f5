#pragma once

#include "assets/toml_document.hpp"
#include "rigging/wording.hpp"

#include <crushform/rigging.hpp>

#include <filesystem>

namespace crushform::rig_file {

struct RigFile {
    /// Already joined to the rig file's folder.
    std::filesystem::path model;
    RigOverrides overrides;
    rigging::Origins origins;
};

bool is_rig_file(const std::filesystem::path& path);

Result<RigFile> read_rig_file(const std::filesystem::path& path);
/// The same for a file that has been parsed.
Result<RigFile> read_rig_file(const TomlValue& root, const std::filesystem::path& path);

} // namespace crushform::rig_file
