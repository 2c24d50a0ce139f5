#pragma once

#include <crushform/model.hpp>

namespace crushform::rigging {

inline Vec3 direction_or(const Vec3& vector, const Vec3& fallback) {
    const float length = glm::length(vector);
    return length > 0.0F ? vector / length : fallback;
}

/// Adds to `to` the vertex halfway between two of `from`, which may be the same mesh, and returns its index.
/// The position has the same bits whichever of the two comes first.
std::uint32_t append_vertex(Mesh& to, const Mesh& from, std::uint32_t a, std::uint32_t b);

/// Moves positions and normals by a transform that does not mirror.
void transform_mesh(Mesh& mesh, const Mat4& transform);

} // namespace crushform::rigging
