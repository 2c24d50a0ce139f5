#pragma once

#include <crushform/rigging.hpp>

namespace crushform::rigging {

/// Fills in `Mesh::outside` for each of the vehicle's meshes, by how much of the surroundings each vertex sees.
void find_outside(Vehicle& vehicle);

} // namespace crushform::rigging
