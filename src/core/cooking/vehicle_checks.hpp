#pragma once

#include <crushform/rigging.hpp>

namespace crushform::detail {

/// Whether a renderer can trust the model: every index names something, every array has its length, and every number is
/// one. The vehicle must have a rig.
Status check_vehicle(const Vehicle& vehicle);

} // namespace crushform::detail
