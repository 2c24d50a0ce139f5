#pragma once

#include "scenes/scenarios.hpp"

namespace crushform::scenes {

/// From the middle of a derby's round arena to its wall.
float arena_radius_m(const Rig& rig, int cars);

/// Sets the cars in a ring facing inward, each with a driver who rams the others.
Result<Script> derby(const Setup& setup);

} // namespace crushform::scenes
