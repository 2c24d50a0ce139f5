#pragma once

#include "pictures/studio.hpp"

/// What a car has lost, for a picture of the car alone.
namespace crushform::pictures {

/// For each part, what moves it from its closed place. A fallen one is laid on the floor beside that place, in body
/// space, clear of the car and of the others.
std::vector<Pose> lay_out_parts(const World& world, const Car& car);

/// The shards of the car's shattered panes, as they would lie had it stood here when they broke.
std::vector<gl::Shard> settle_shards(const World& world, const Car& car);

} // namespace crushform::pictures
