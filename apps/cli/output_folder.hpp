#pragma once

#include <crushform/result.hpp>

#include <filesystem>
#include <map>
#include <vector>

namespace crushform::cli {

/// Files by name.
using Outputs = std::map<std::string, std::vector<std::byte>>;

/// Refuses a path that cannot become a folder, before any long work is done. It makes nothing.
Status check_output_folder(const std::filesystem::path& folder);

/// Makes the folder, and replaces its files only once all the new ones are on the disk.
Status write_outputs(const std::filesystem::path& folder, const Outputs& outputs);

} // namespace crushform::cli
