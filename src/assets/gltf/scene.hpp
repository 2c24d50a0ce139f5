#pragma once

#include "assets/import/job.hpp"

namespace crushform::assets {

/// Reads the default scene of a glTF or GLB file into the job.
void read_gltf(ImportJob& job, std::span<const std::byte> file);

} // namespace crushform::assets
