#pragma once

#include "jolt/fleet.hpp"

#include <Jolt/Physics/Collision/CollideShape.h>

#include <vector>

namespace crushform::jolt::detail {

/// A point of a part's hull, at or near another body. Its axes are the world's.
struct HullTouch {
    /// From the hull's center of mass.
    JPH::Vec3 arm;
    /// The way that the other body pushes the hull.
    JPH::Vec3 normal;
    /// Of the other body there.
    JPH::Vec3 velocity;
    /// Negative for a gap.
    float depth_m;
    bool is_vehicle;
};

using HullTouches = std::pmr::vector<HullTouch>;

/// A loose part's hull in the world, and the search for what it touches.
struct HullProbe {
    const JPH::Shape* shape;
    JPH::RVec3 center;
    JPH::Quat rotation;
    JPH::Vec3 velocity;
    /// The span of time, around now, in which a first meeting gives the normal. Later, a thin hull may be so far
    /// through the other body that the nearest way out is on its far side.
    float from_s = 0.0F;
    float to_s = 0.0F;

    /// Around all that it passes in that span.
    [[nodiscard]] JPH::AABox bounds(float reach_m) const;

    /// Whether the hull is sure to stay more than `gap_m` from the body. It can tell only for a plane.
    [[nodiscard]] bool keeps_clear(const JPH::Body& other, float gap_m) const;

    /// Adds the points that are within reach of the body, which is taken as dented where its collider lags. Depths are
    /// as of now. Returns one of the collisions, from the hull's center and without faces, if there were any.
    std::optional<JPH::CollideShapeResult> touch(const JPH::Body& other, const Fleet& fleet, bool is_vehicle,
                                                 float reach_m, HullTouches& touches) const;
};

} // namespace crushform::jolt::detail
