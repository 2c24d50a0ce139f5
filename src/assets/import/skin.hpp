#pragma once

#include "assets/import/job.hpp"

#include <cstdint>
#include <vector>

namespace crushform::assets {

/// How a mesh's vertices follow joints. Every index is in range.
struct Skin {
    struct Joint {
        /// The model's node, or -1.
        int node = -1;
        /// From the mesh's own space to model space, with the joint at rest.
        glm::dmat4 transform{1.0};
    };
    struct Weight {
        std::uint32_t vertex = 0;
        std::uint32_t joint = 0;
        float amount = 0.0F;
    };
    std::vector<Joint> joints;
    std::vector<Weight> weights;
};

/// Adds a mesh, given in its own space, in its skin's rest pose. A vertex that follows no joint is placed by
/// `placement`. Games often ship a vehicle as one mesh with a joint for each wheel and door. So where no triangle spans
/// two joints, the mesh is split and each piece is hung on its joint, which gives the rigger its name and pivot.
void place_mesh(ImportJob& job, Mesh mesh, const Skin& skin, const glm::dmat4& placement);

} // namespace crushform::assets
