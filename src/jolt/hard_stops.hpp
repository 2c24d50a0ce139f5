#pragma once

#include "jolt/ledger.hpp"
#include "jolt/listener.hpp"

namespace crushform::jolt::detail {

/// Works out what the contacts that Jolt solved in the last step dissipated. Jolt keeps its impulses to itself, so
/// they are found again here, for all pairs together so that a wall of many bodies counts a crash once.
void record_hard_stops(World& world, const JPH::PhysicsSystem& physics, std::map<BodyPair, Touch>& touches, float dt_s,
                       int collision_steps, Ledger& ledger);

} // namespace crushform::jolt::detail
