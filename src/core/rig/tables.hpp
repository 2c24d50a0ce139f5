#pragma once

#include "core/dirt/exposure.hpp"
#include "core/rig/buckling.hpp"
#include "core/rig/outline.hpp"

namespace crushform::detail {

/// Everything that hits and dirt read from a rig, worked out once from quantized values.
struct RigTables {
    Grid grid;
    /// Of the undamaged surface.
    Bounds bounds;
    std::array<Outline, zone_count> outlines;
    /// By the axis of the squeeze.
    std::array<Buckling, 3> buckling;
    /// By zone: the depth of body that gives way before the rest does.
    std::array<float, zone_count> crumple_m;
    Exposure exposure;
    /// For each part, the nodes that it and all that it carries lie among.
    std::vector<Grid> windows;
    /// Three corners each: all of the surface that it takes to make this rig again.
    std::vector<Vec3> deciding_triangles;

    [[nodiscard]] const Outline& outline(Zone zone) const { return outlines[static_cast<int>(zone)]; }
};

} // namespace crushform::detail
