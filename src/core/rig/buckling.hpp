#pragma once

#include "core/rig/outline.hpp"

#include <cstdint>

namespace crushform::detail {

inline constexpr float roughness_unit = 1.0F / 256.0F;

/// Where metal goes when it is squeezed along one axis. Each list is laid out like a plane of the lattice.
struct Buckling {
    /// How far each node folds along X, Y and Z, in lattice units, once it has been pushed a long way.
    std::array<std::vector<std::int16_t>, 3> fold;
    /// `column_roughness` of each node.
    std::vector<std::int16_t> roughness;
};

/// From 0 to 256, and the same along a whole column, so that unevenness never reorders its nodes.
std::int16_t column_roughness(int axis, glm::ivec3 node);

/// The folds for a squeeze along `axis`: hood and trunk tent, wings bulge, pillars splay, and everything wrinkles.
Buckling design_buckling(int axis, const Grid& grid, const RigDef& def, const Bounds& bounds, const Outline& top);

} // namespace crushform::detail
