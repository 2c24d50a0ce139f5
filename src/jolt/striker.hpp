#pragma once

#include <crushform/damage.hpp>

#include "jolt/patch.hpp"

namespace crushform::jolt::detail {

/// What the patch's other body presents to the vehicle on `side`, in the vehicle's body space and with no energy.
/// It is measured from the other's triangles, so it serves every kind of shape.
Impact measure_impact(const Patch& patch, int side);

/// The same with the point and direction alone, for a contact too weak to dent.
Impact locate_impact(const Patch& patch, int side);

} // namespace crushform::jolt::detail
