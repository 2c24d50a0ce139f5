#pragma once

#include <crushform/parts.hpp>

#include "core/math/quantize.hpp"

namespace crushform::detail {

/// `inner`, then `outer`.
inline Pose compose(const Pose& outer, const Pose& inner) {
    return {outer.apply(inner.position), outer.rotation * inner.rotation};
}

/// At a point of the world.
inline Vec3 velocity_at(const Motion& motion, const Vec3& point) {
    return motion.velocity_mps + glm::cross(motion.angular_velocity_radps, point - motion.pose.position);
}

/// The same with a rotation of unit length, or none if it is not made of numbers that a world can hold.
inline std::optional<Motion> usable(Motion motion) {
    const float length = glm::length(motion.pose.rotation);
    const auto is_within = [](const Vec3& vector, float most) {
        return glm::all(glm::lessThan(glm::abs(vector), Vec3{most}));
    };
    if (!(length > 1e-3F && length < 1e3F) || !is_within(motion.pose.position, 1e9F) ||
        !is_within(motion.velocity_mps, 1e6F) || !is_within(motion.angular_velocity_radps, 1e4F)) {
        return std::nullopt;
    }
    motion.pose.rotation /= std::abs(length - 1) > 1e-5F ? length : 1.0F;
    return motion;
}

} // namespace crushform::detail
