#pragma once

#include "gl/scene/placed_mesh.hpp"

namespace crushform::gl {

/// The key light's shadow map, and a map of the light that reaches the floor. Neither depends on the camera. Outdoors
/// the key light is the sun, and there is no floor.
class Shadows {
public:
    Shadows();

    /// `region` is the part of the world that casts and takes shadows.
    void cast(std::span<const PlacedMesh> meshes, const Bounds& region, bool outdoors, Programs& programs);
    [[nodiscard]] bool is_outdoors() const { return is_outdoors_; }
    void bind(Program& program) const;

private:
    Target key_depths_;
    /// How high above the floor the lowest surface is.
    Target heights_;
    Target floor_light_;
    /// Each maps the region to clip space.
    Mat4 world_to_key_{1.0F};
    Mat4 world_to_floor_{1.0F};
    bool is_outdoors_ = false;
    bool has_casters_ = false;
};

/// Draws the depth alone of those meshes whose shader is one of `shaders`, unless they are plain.
void draw_depths(std::span<const PlacedMesh> meshes, std::initializer_list<Shader> shaders, const Mat4& world_to_clip,
                 Programs& programs, bool without_damage = false);

} // namespace crushform::gl
