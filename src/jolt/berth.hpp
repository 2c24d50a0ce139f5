#pragma once

#include "jolt/hull_probe.hpp"

#include <span>

namespace crushform::jolt::detail {

/// The place that a part fell from. While the part ignores its vehicle's collider, it may leave by any way but
/// inward, so that a hood does not drop through the engine. With only one way barred, it cannot be wedged.
class Berth {
public:
    /// `points` are the hull's, in the part's local space; `outward` is in the world.
    Berth(std::span<const Vec3> points, const JPH::Body& part, const JPH::Body& vehicle, JPH::Vec3Arg outward);

    /// Adds the corners that are within reach of their limits. Call it once a step.
    void touch(const Mover& part, const JPH::Body& vehicle, JPH::Vec3Arg gravity, float reach_m, float dt_s,
               HullTouches& touches);

private:
    struct Corner {
        /// From the part's center of mass, in its axes.
        JPH::Vec3 arm;
        /// Along `outward_`, from the vehicle's center of mass.
        float least_m;
    };

    /// In the vehicle's axes.
    JPH::Vec3 outward_;
    std::vector<Corner> corners_;
    /// The least of the part's center of mass, and how far that has been moved out.
    float middle_m_ = 0.0F;
    float ushered_m_ = 0.0F;
};

} // namespace crushform::jolt::detail
