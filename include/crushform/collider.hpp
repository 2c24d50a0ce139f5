#pragma once

#include <crushform/rig.hpp>

#include <cstdint>
#include <span>

/// What a body collides as, in body space.
namespace crushform {

/// One convex piece: the hull of its points, grown by its radius.
struct ColliderPiece {
    /// Only an authored collider is a box; it has its eight corners as points.
    ColliderKind kind = ColliderKind::hull;
    /// The index of the rig's collider that this is a piece of.
    int source = 0;
    /// A hash of the points and the radius. A piece that a rebuild leaves as it was keeps its key, so a host can keep
    /// the shape that it made of it.
    std::uint64_t key = 0;
    /// A hull's corners, a sphere's center, or the centers of a capsule's caps.
    std::span<const Vec3> points;
    float radius_m = 0.0F;
    /// The triangles of a box or hull, counterclockwise from outside. It has at most 256 points.
    std::span<const std::uint8_t> indices;
};

struct Collider {
    std::span<const ColliderPiece> pieces;
    /// Whether the pieces are the rig's colliders as they were authored, one for one.
    bool authored = true;
};

/// Makes a physics engine's shape for one body. The two calls alternate and never overlap.
class ShapeBuilder {
public:
    virtual ~ShapeBuilder() = default;

    /// Makes the next shape and keeps it aside. It may run on a worker, so it must not touch the world or the present
    /// shape. The collider is valid during the call.
    virtual void build(const Collider& collider) = 0;
    /// Makes that shape the present one. It runs inside `World::update_colliders` or `World::step`.
    virtual void commit() = 0;
};

} // namespace crushform
