#pragma once

#include "rigging/teardown.hpp"

namespace crushform::rigging {

/// The cylinder that something would fill if it were a wheel.
struct Disc {
    Vec3 center{0.0F};
    /// Its rows are the axle, up and forward, so it turns a steered or cambered wheel straight.
    glm::mat3 straighten{1.0F};
    float radius = 0.0F;
    float width = 0.0F;
    /// It is round, and steered no further than a wheel can be.
    bool is_wheel = false;

    [[nodiscard]] Vec3 to_local(const Vec3& point) const { return straighten * (point - center); }
};

Disc fit_disc(std::span<const Vec3> points);

/// Measures a wheel by its tire, so that a caliper or a hub does not skew it.
Disc measure_wheel(const Teardown& teardown, const Group& wheel);

inline float distance_from_axle(const Vec3& local) {
    return glm::length(Vec2{local.y, local.z});
}

} // namespace crushform::rigging
