#pragma once

#include "gl/scene/openings.hpp"

namespace crushform::gl {

inline constexpr int instance_floats = 36;

/// One mesh of one instance, ready to draw.
struct PlacedMesh {
    PlacedMesh(std::shared_ptr<const DeviceModel> owner, int index, const Pose& pose, const MeshState& mesh_state);

    [[nodiscard]] const Material& material() const { return model->materials.at(mesh->material); }
    [[nodiscard]] Shader shader() const;
    [[nodiscard]] Variant variant(const Programs& programs) const;

    /// Binds the geometry, and sets what the vertex shader needs.
    void bind(Program& program, const DataOffsets& offsets) const;
    /// Sets what the surface shader needs besides.
    void bind_surface(Program& program) const;
    /// The same for a plain shader.
    void bind_plain(Program& program) const;
    void draw() const;

    std::shared_ptr<const DeviceModel> model;
    const DeviceMesh* mesh;
    MeshState state;
    /// Includes the mesh's own motion.
    Mat4 body_to_world;
    /// Undamaged, in the world.
    Bounds bounds;
    Openings openings;
    /// Its material's, or its instance's paint.
    Vec4 base_color;
    bool plain = false;
};

/// The corners of a box, numbered by x + 2y + 4z.
inline Vec3 corner_of(const Bounds& bounds, int corner) {
    return glm::mix(bounds.min, bounds.max, Vec3{corner & 1, (corner >> 1) & 1, corner >> 2});
}

/// The box around a transformed box.
Bounds transform_bounds(const Mat4& transform, const Bounds& bounds);

} // namespace crushform::gl
