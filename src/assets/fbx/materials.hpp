#pragma once

#include "assets/import/job.hpp"

#include <assimp/scene.h>

namespace crushform::assets {

/// Adds the scene's materials to the model in their order, with the images that they use.
void read_fbx_materials(ImportJob& job, const aiScene& scene);

} // namespace crushform::assets
