#pragma once

#include <crushform/math.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace crushform::assets {

/// Cuts a polygon of three or more corners, convex or not, into triangles of the same winding. Its corners are the
/// vertices from `first` to the last, and the triangles are appended to `indices`.
void triangulate(std::span<const Vec3> positions, std::uint32_t first, std::vector<std::uint32_t>& indices);

} // namespace crushform::assets
