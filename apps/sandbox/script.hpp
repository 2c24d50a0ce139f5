#pragma once

#include "sandbox/command.hpp"

#include <crushform/result.hpp>

#include <filesystem>
#include <vector>

namespace crushform::sandbox {

/// Reads a command from each line. A car's file is relative to the script.
Result<std::vector<Command>> read_script(const std::filesystem::path& file);

} // namespace crushform::sandbox
