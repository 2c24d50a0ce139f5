#pragma once

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Body/Body.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>

#include <optional>

namespace crushform::jolt::detail {

/// A body's plane, as seen from `origin`, if it is one. A plane's bounds take in all that is near it, so it is worth
/// ruling out by hand.
inline std::optional<JPH::Plane> plane_of(const JPH::Body& body, JPH::RVec3Arg origin) {
    if (body.GetShape()->GetSubType() != JPH::EShapeSubType::Plane) {
        return std::nullopt;
    }
    const JPH::Plane& own = static_cast<const JPH::PlaneShape*>(body.GetShape())->GetPlane();
    const JPH::Vec3 normal = body.GetRotation() * own.GetNormal();
    return JPH::Plane{normal, own.GetConstant() + normal.Dot(JPH::Vec3{origin - body.GetCenterOfMassPosition()})};
}

} // namespace crushform::jolt::detail
