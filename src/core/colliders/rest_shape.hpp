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
    /// Whether it is a corner of the collider's part of some cell. The others are in the middle of a face
    /// or an edge, and are all exposed.
    bool is_corner = true;
    /// Whether it is on the body's outside, and not buried in this collider or another.
    bool is_exposed = false;
    /// Along each axis, whether it is within the lattice. Nothing stretches outside.
    glm::bvec3 is_inside{true};
    /// The index of the lowest node of the cell that moves it, and where in that cell it is.
    int cell = 0;
    Vec3 within{0.0F};
};

/// A box of places. The default one is empty.
struct Places {
    glm::ivec3 low{1024};
    glm::ivec3 high{-1024};

    bool operator==(const Places&) const = default;

    void include(const glm::ivec3& place) {
        low = glm::min(low, place);
        high = glm::max(high, place);
    }
    [[nodiscard]] bool contains(const glm::ivec3& place) const {
        return place.z >= low.z && place.z <= high.z && place.x >= low.x && place.x <= high.x && place.y >= low.y &&
               place.y <= high.y;
    }
    /// With every place that shares a cell with one of these. The outermost cells also serve the places beyond them.
    [[nodiscard]] Places with_neighbors() const { return {low - 3, high + 3}; }
};

/// One authored collider or a fragment of one, cut up by the lattice.
struct Solid {
    /// A sphere or capsule has a hull that fits closely inside it.
    Hull hull;
    /// Its samples, before it is known which are exposed. Shapes that have the same solid share them.
    std::shared_ptr<const std::vector<Sample>> candidates;
    /// Its run of the shape's samples.
    int begin = 0;
    int end = 0;
};

/// What every body of one rig shares for its colliders. Safe to read from any thread.
struct RestShape {
    explicit RestShape(std::shared_ptr<const Rig> owner);
    /// `whole` with the places of these parts cut out, as far as that leaves at most `most_solids`. It is the
    /// quicker the more solids it has in common with `earlier`.
    RestShape(const RestShape& whole, std::span<const int> torn_parts, int most_solids, const RestShape& earlier);

    [[nodiscard]] const Grid& grid() const;
    /// Whether some point on a collider's surface lies this far apart in two lattices. Null is undamaged.
    [[nodiscard]] bool has_moved(const Lattice* before, const Lattice& after, float distance_m) const;

    std::shared_ptr<const Rig> rig;
    /// These two run in step, in the order of the rig's colliders. One that has a place cut out is several.
    PieceList authored;
    std::vector<Solid> solids;
    std::vector<Sample> samples;

private:
    void sample_solids();
};

inline bool contains(const Bounds& bounds, const Vec3& point) {
    return point.z >= bounds.min.z && point.z <= bounds.max.z && point.x >= bounds.min.x && point.x <= bounds.max.x &&
           point.y >= bounds.min.y && point.y <= bounds.max.y;
}

/// A convex polygon.
using Patch = std::vector<Vec3>;

Vec3 middle_of(const Patch& patch);

/// Cuts a triangle along the planes of the grid, so that the lattice moves each patch smoothly.
std::vector<Patch> cut_by_cells(const std::array<Vec3, 3>& triangle, const Grid& grid);

} // namespace crushform::detail
