#pragma once

#include <crushform/rig.hpp>

namespace crushform::rigging {

/// The pin that a node's origin stands for, if that lies along the edge of the pin or the latch that the part's shape
/// suggests. `usual` is complete.
std::optional<Vec3> pin_at_pivot(const PartDef& usual, const Vec3& pivot);

} // namespace crushform::rigging
