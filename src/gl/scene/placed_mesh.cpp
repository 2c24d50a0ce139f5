#include "gl/scene/placed_mesh.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace crushform::gl {
namespace {

constexpr std::size_t instance_floats = 36;
/// Where the slot's origin is among the floats of `DeformData`.
constexpr int slot_origin = 12;

} // namespace

Bounds transform_bounds(const Mat4& transform, const Bounds& bounds) {
    Bounds transformed;
    for (int corner = 0; corner < 8; ++corner) {
        transformed.include(Vec3{transform * Vec4{corner_of(bounds, corner), 1.0F}});
    }
    return transformed;
}

PlacedMesh::PlacedMesh(std::shared_ptr<const DeviceModel> owner, int index, const Pose& pose, const MeshState& state)
    : model(std::move(owner)), mesh(&model->meshes[index]), deform(state.deform), motion(state.motion),
      body_to_world(glm::translate(Mat4{1.0F}, pose.position) * glm::mat4_cast(pose.rotation) * state.motion),
      bounds(transform_bounds(body_to_world, mesh->bounds)) {}

void PlacedMesh::bind(Program& program, int deform_data_offset) const {
    std::array<float, instance_floats> data{};
    if (deform) {
        std::ranges::copy(*deform, data.begin() + deform_data_offset);
    } else {
        data[deform_data_offset + slot_origin] = -1.0F;
    }
    program.set("instance_data", data);
    program.set("mesh_to_body", mesh->mesh_to_body);
    program.set("body_to_mesh", glm::inverse(glm::mat3{mesh->mesh_to_body}));
    program.set("body_to_world", body_to_world);
    glFrontFace(glm::determinant(body_to_world * mesh->mesh_to_body) < 0.0F ? GL_CW : GL_CCW);
    glBindVertexArray(model->vertex_array.name());
}

void PlacedMesh::bind_surface(Program& program) const {
    model->materials.bind(mesh->material, program);
    bind_texture(Unit::openness, model->openness, GL_TEXTURE_3D);
    // A wheel turns under the shade of its arch, but takes that shade along when a crash moves both.
    Mat4 turn = deform ? Mat4{1.0F} : Mat4{glm::mat3{motion}};
    const Vec3 center = mesh->bounds.center();
    turn[3] = Vec4{center - glm::mat3{turn} * center - model->openness_bounds.min, 1.0F};
    program.set("rest_to_openness", turn);
    // What has been moved or uncovered may have come out into the open.
    program.set("least_openness", is_uncovered ? 0.45F : motion == Mat4{1.0F} ? 0.05F : 0.25F);
    program.set("openness_size", model->openness_bounds.size());
}

void PlacedMesh::draw() const {
    glDrawElementsBaseVertex(GL_TRIANGLES, mesh->index_count, GL_UNSIGNED_INT,
                             buffer_offset(mesh->first_index * sizeof(std::uint32_t)), mesh->first_vertex);
}

} // namespace crushform::gl
