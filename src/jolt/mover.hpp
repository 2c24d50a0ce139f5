#pragma once

#include "jolt/convert.hpp"

#include <Jolt/Physics/Body/Body.h>

namespace crushform::jolt::detail {

class Chassis;

/// A linear and an angular vector: a velocity, or its change or its integral.
struct Twist {
    JPH::Vec3 linear = JPH::Vec3::sZero();
    JPH::Vec3 angular = JPH::Vec3::sZero();

    /// At `arm` from the center of mass.
    [[nodiscard]] JPH::Vec3 at(JPH::Vec3Arg arm) const { return linear + angular.Cross(arm); }

    Twist operator+(const Twist& other) const { return {linear + other.linear, angular + other.angular}; }
    Twist operator-(const Twist& other) const { return {linear - other.linear, angular - other.angular}; }
    Twist operator*(float factor) const { return {linear * factor, angular * factor}; }
};

inline Twist velocity_of(const JPH::Body& body) {
    return {body.GetLinearVelocity(), body.GetAngularVelocity()};
}

/// A copy of a Jolt body's state that can be moved and pushed without touching the body.
struct Mover {
    Mover(const JPH::Body& body, Chassis* attached)
        : id(body.GetID()), chassis(attached), shape(body.GetShape()), center(body.GetCenterOfMassPosition()),
          rotation(body.GetRotation()), velocity(velocity_of(body)),
          inverse_mass(body.IsDynamic() ? body.GetMotionProperties()->GetInverseMass() : 0.0F),
          inverse_inertia(body.IsDynamic() ? body.GetInverseInertia() : JPH::Mat44::sZero()) {}

    JPH::BodyID id;
    /// Null unless the body is an attached vehicle.
    Chassis* chassis;
    JPH::RefConst<JPH::Shape> shape;
    JPH::RVec3 center;
    JPH::Quat rotation;
    Twist velocity;
    float inverse_mass;
    JPH::Mat44 inverse_inertia;
    /// For `Islands`.
    Mover* leader = nullptr;

    /// One that does not is never written to, so threads can share it.
    [[nodiscard]] bool moves() const { return inverse_mass > 0; }

    [[nodiscard]] Twist response(JPH::Vec3Arg impulse, JPH::Vec3Arg arm) const {
        return {impulse * inverse_mass, inverse_inertia.Multiply3x3(arm.Cross(impulse))};
    }

    [[nodiscard]] JPH::Quat rotation_after(float time_s) const {
        const float speed = velocity.angular.Length();
        return speed > 1e-6F && time_s != 0
                   ? (JPH::Quat::sRotation(velocity.angular / speed, speed * time_s) * rotation).Normalized()
                   : rotation;
    }

    /// The fastest that turning moves any point of the shape.
    [[nodiscard]] float rim_speed_mps() const {
        const JPH::AABox bounds = shape->GetLocalBounds();
        return velocity.angular.Length() * JPH::Vec3::sMax(bounds.mMin.Abs(), bounds.mMax.Abs()).Length();
    }
};

} // namespace crushform::jolt::detail
