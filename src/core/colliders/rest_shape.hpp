#pragma once

#include "core/colliders/piece_list.hpp"
#include "core/lattice/lattice.hpp"

namespace crushform::detail {

/// A point of an authored collider, at rest.
struct Sample {
    Vec3 rest{0.0F};
    /// Its place among the lattice's planes: 2n on plane n, and 2n + 1 between that and the next.
    glm::ivec3 place{0};
    /// Outward. Zero for a node inside the collider.
    Vec3 normal{0.0F};
    /// Whether it is a corner of the collider's part of some cell. The others are in the middle of a face.
    bool is_corner = true;
    /// Whether it is on the body's outside, and not buried in this collider or another.
    bool is_exposed = false;
};

/// One authored collider, cut up by the lattice.
struct Solid {
    /// A sphere or capsule has a hull that fits closely inside it.
    Hull hull;
    /// Its run of the shape's samples, which is in order of place along the body.
    int begin = 0;
    int end = 0;
};

/// What every body of one rig shares for its colliders. Safe to read from any thread.
struct RestShape {
    explicit RestShape(std::shared_ptr<const Rig> owner);

    /// Whether some point on a collider's surface lies this far apart in two lattices. Null is undamaged.
    [[nodiscard]] bool has_moved(const Lattice* before, const Lattice& after, float distance_m) const;

    std::shared_ptr<const Rig> rig;
    /// These two are in the order of the rig's colliders.
    PieceList authored;
    std::vector<Solid> solids;
    std::vector<Sample> samples;
};

/// A convex polygon.
using Patch = std::vector<Vec3>;

/// Cuts a triangle along the planes of the grid, so that the lattice moves each patch smoothly.
std::vector<Patch> cut_by_cells(const std::array<Vec3, 3>& triangle, const Grid& grid);

} // namespace crushform::detail
