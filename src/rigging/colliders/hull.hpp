#pragma once

#include <crushform/rig.hpp>

namespace crushform::rigging {

/// A hull of at most `most_points` of the points, which reaches as far as they do along each axis and comes as close
/// as it can elsewhere. Points that are symmetric about x = 0 within `symmetry_m` give a symmetric hull.
/// Flat points give none.
std::optional<ColliderDef> reduced_hull(std::span<const Vec3> points, std::size_t most_points, float symmetry_m);

} // namespace crushform::rigging
