#pragma once

#include "core/colliders/hull.hpp"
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
    CellPoint cell;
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
    Solid(Piece undented, Hull outside, const Grid& grid);

    Piece piece;
    /// A sphere or capsule has a hull that fits closely inside it.
    Hull hull;
    Bounds bounds;
    /// None is marked as exposed, since that depends on the other solids.
    std::vector<Sample> samples;
};

using Solids = std::vector<std::shared_ptr<const Solid>>;

/// For each sample of each solid, whether it is on the outside of them all.
std::vector<bool> find_exposure(const Solids& solids);

/// A body's undented colliders, laid out for splitting. Safe to read from any thread.
struct RestShape {
    /// As they were authored.
    explicit RestShape(std::shared_ptr<const Rig> owner);
    RestShape(std::shared_ptr<const Rig> owner, Solids parts, const std::vector<bool>& exposure);

    [[nodiscard]] const Grid& grid() const;
    /// Whether some point on a collider's surface lies this far apart in two lattices. Null is undamaged.
    [[nodiscard]] bool has_moved(const Lattice* before, const Lattice& after, float distance_m) const;

    std::shared_ptr<const Rig> rig;
    /// These two run in step, in the order of the rig's colliders. One that has a place cut out is several.
    PieceList authored;
    Solids solids;
    /// Those that are corners or exposed; where each solid's start, and the last one's end; and the exposed ones.
    std::vector<Sample> samples;
    std::vector<int> starts;
    std::vector<int> exposed;

private:
    void lay_out(const std::vector<bool>& exposure);
};

/// Without branches, which a search through a list would mostly miss.
inline bool contains(const Bounds& bounds, const Vec3& point) {
    const Vec3 outside = glm::max(bounds.min - point, point - bounds.max);
    return std::max(std::max(outside.x, outside.y), outside.z) <= 0;
}

/// A convex polygon.
using Patch = std::vector<Vec3>;

Vec3 middle_of(const Patch& patch);

/// Cuts a triangle along the planes of the grid, so that the lattice moves each patch smoothly.
std::vector<Patch> cut_by_cells(const std::array<Vec3, 3>& triangle, const Grid& grid);

} // namespace crushform::detail
