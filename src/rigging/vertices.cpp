#include "rigging/vertices.hpp"

#include <glm/matrix.hpp>

namespace crushform::rigging {

std::uint32_t append_vertex(Mesh& to, const Mesh& from, std::uint32_t a, std::uint32_t b) {
    const auto blend = [&](auto attribute) {
        if (const auto& values = from.*attribute; !values.empty()) {
            (to.*attribute).push_back((values[a] + values[b]) * 0.5F);
        }
    };
    blend(&Mesh::positions);
    blend(&Mesh::normals);
    blend(&Mesh::uvs);
    blend(&Mesh::second_uvs);
    blend(&Mesh::colors);
    if (a != b) {
        to.normals.back() = direction_or(to.normals.back(), from.normals[a]);
    }
    return static_cast<std::uint32_t>(to.positions.size() - 1);
}

void transform_mesh(Mesh& mesh, const Mat4& transform) {
    if (transform == Mat4{1.0F}) {
        return;
    }
    for (Vec3& position : mesh.positions) {
        position = Vec3{transform * Vec4{position, 1.0F}};
    }
    const glm::mat3 turn = glm::transpose(glm::inverse(glm::mat3{transform}));
    for (Vec3& normal : mesh.normals) {
        normal = direction_or(turn * normal, {0.0F, 1.0F, 0.0F});
    }
}

} // namespace crushform::rigging
