#pragma once

#include <crushform/math.hpp>

#include <Jolt/Jolt.h>

namespace crushform::jolt {

inline JPH::Vec3 to_jolt(const Vec3& vector) {
    return {vector.x, vector.y, vector.z};
}

inline JPH::Quat to_jolt(const Quat& rotation) {
    return {rotation.x, rotation.y, rotation.z, rotation.w};
}

inline Vec3 from_jolt(JPH::Vec3Arg vector) {
    return {vector.GetX(), vector.GetY(), vector.GetZ()};
}

inline Quat from_jolt(JPH::QuatArg rotation) {
    return Quat::wxyz(rotation.GetW(), rotation.GetX(), rotation.GetY(), rotation.GetZ());
}

} // namespace crushform::jolt
