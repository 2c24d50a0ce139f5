#pragma once

#include <crushform/gl.hpp>

#include <glm/ext/vector_uint4_sized.hpp>

namespace crushform::gl {

/// How much of the surroundings each point in and around an undamaged model sees. It is looked up by rest position,
/// so it follows the dents and is never built again.
struct Openness {
    Bounds bounds{Vec3{0.0F}, Vec3{1.0F}};
    glm::ivec3 counts{2};
    /// X runs fastest. Alpha is the share of directions that are open. The color is 0.5 plus twice the mean, over
    /// all directions, of the open ones. The default is open everywhere.
    std::vector<glm::u8vec4> cells = std::vector<glm::u8vec4>(8, {128, 128, 128, 255});
};

Openness measure_openness(const Model& model, std::span<const Mat4> mesh_to_body, const Bounds& bounds);

} // namespace crushform::gl
