#pragma once

#include "jolt/hull_probe.hpp"

#include <span>

namespace crushform::jolt::detail {

/// A fallen part is let this far into a vehicle.
inline constexpr float one_way_slop_m = 0.005F;
/// Jolt holds a hull up by one face, so a corner that is not on it can sink. One this deep in the world is lifted.
inline constexpr float sunken_m = 0.021F;

/// The velocity to give a fallen part so that, once Jolt has added gravity, it keeps out of all that it touches through
/// the step. Nothing else is pushed. Caught between a vehicle and the world, it gives way to the world.
Twist yield_to(std::span<const HullTouch> touches, const Mover& part, JPH::Vec3Arg gravity, float dt_s);

} // namespace crushform::jolt::detail
