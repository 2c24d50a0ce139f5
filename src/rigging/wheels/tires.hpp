#pragma once

#include "rigging/wheels/disc.hpp"

namespace crushform::rigging {

/// The rim's radius as a share of the wheel's.
float measure_rim(const Teardown& teardown, const Group& wheel, const Disc& disc);

/// Marks the meshes that hold some of a tire.
void mark_tires(Vehicle& vehicle);

/// Splits the edges of tires around their circumference and up their sidewalls, until they can flatten and bulge.
void refine_tires(Vehicle& vehicle);

} // namespace crushform::rigging
