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

/// Adds the game's solid bodies that may reach any of a vehicle's tires, in order. A vehicle's collider is too coarse
/// to shape a tire.
void find_scenery(const JPH::PhysicsSystem& physics, const Fleet& fleet, const JPH::VehicleCollisionTester& tester,
                  std::span<const Tire> tires, std::pmr::vector<const JPH::Body*>& scenery);

/// Adds what a tire rests on, as Jolt found it, and then what else reaches into its tread, such as the edge of a kerb.
/// Points are relative to the hub, with world axes.
void find_tire_contacts(std::span<const JPH::Body* const> scenery, const Tire& tire,
                        std::vector<TireContact>& contacts);

} // namespace crushform::jolt::detail
