#pragma once

#include "jolt/fleet.hpp"

#include <vector>

namespace crushform::jolt::detail {

/// A tire in the world.
struct Tire {
    JPH::RVec3 hub;
    JPH::Vec3 axle;
    const JPH::Wheel* wheel;
};

/// What a tire rests on, as Jolt found it, and then what else reaches into its tread, such as the edge of a kerb.
/// Points are relative to the hub, with world axes.
std::vector<TireContact> find_tire_contacts(const JPH::PhysicsSystem& physics, const Fleet& fleet,
                                            const JPH::VehicleCollisionTester& tester, const Tire& tire);

} // namespace crushform::jolt::detail
