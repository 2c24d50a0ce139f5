#pragma once

#include <crushform/model.hpp>

#include <functional>
#include <span>

namespace crushform::rigging {

/// The square of an edge's length by some other measure than a ruler. It must not matter which end comes first.
using EdgeMeasure = std::function<float(const Vec3&, const Vec3&)>;

/// Splits triangles until no edge is longer than `max_edge`. If that would add more than `budget` triangles, changes
/// nothing and returns false. The meshes must have normals.
///
/// An edge is halved, and its halves in turn, by its own two positions alone. So every triangle along it puts the same
/// points on it, in whatever mesh and across whatever seam, and no crack opens.
bool subdivide(std::span<Mesh* const> meshes, float max_edge, std::size_t budget, const EdgeMeasure& measure = {});

} // namespace crushform::rigging
