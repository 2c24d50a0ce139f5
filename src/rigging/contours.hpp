#pragma once

#include "rigging/teardown.hpp"

/// The few points by which core knows the shape of a part or a pane.
namespace crushform::rigging {

/// A part's extremes all around, so that their hull holds its lining too, then points spread over the side that faces
/// `outward`.
std::vector<Vec3> part_points(const Teardown& teardown, const Group& shells, const Vec3& outward);

/// Points in order around a pane's edge, corners included.
std::vector<Vec3> pane_frame(const Teardown& teardown, const Group& shells, const Vec3& normal);

} // namespace crushform::rigging
