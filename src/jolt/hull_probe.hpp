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

    /// Adds the points that are within reach of the body, which is taken as dented where its collider lags. Depths are
    /// as of now. Returns one of the collisions, from the hull's center, if there were any.
    std::optional<JPH::CollideShapeResult> touch(const JPH::Body& other, const Fleet& fleet, bool is_vehicle,
                                                 float reach_m, std::vector<HullTouch>& touches) const;
};

/// The bodies whose bounds come into a box within `span_s` from now, in order. Only attached vehicles are followed
/// along their way.
std::vector<const JPH::Body*> bodies_near(const JPH::PhysicsSystem& physics, const Fleet& fleet, const JPH::AABox& box,
                                          JPH::ObjectLayer layer, float span_s);

} // namespace crushform::jolt::detail
