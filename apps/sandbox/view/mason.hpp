#pragma once

#include "sandbox/view/textures.hpp"

namespace crushform::sandbox {

/// Builds scenery out of simple solids, in one mesh for each material. Meshes are drawn in the order of their
/// materials, so name what hides other things first.
class Mason {
public:
    /// Each returns the material's number.
    int add_material(const Material& material);
    int add_material(Tile tile);

    /// What follows takes this material and tint. Solids cast a shadow on the ground if `shadows` is a material.
    void use(int material, const Vec4& tint = Vec4{1.0F}, int shadows = -1);

    /// Counterclockwise from outside. Without `uvs`, the material's tile is laid on it at its own size.
    void polygon(std::span<const Vec3> corners, std::span<const Vec2> uvs = {});
    /// Level, with the whole of `uv_rows` reading left to right for one who looks along +Z.
    void floor(const Vec3& center, const Vec2& half_extents, std::optional<Vec2> uv_rows = {});
    void box(const Pose& pose, const Vec3& half_extents);
    /// Along the pose's Y axis, around its origin. With a top radius of 0 it is a cone.
    void column(const Pose& pose, float radius_m, float top_radius_m, float half_length_m, int sides);

    [[nodiscard]] Model finish() &&;

private:
    Model model_;
    std::vector<float> tile_sizes_m_;
    int material_ = 0;
    int shadows_ = -1;
    Vec4 tint_{1.0F};
};

} // namespace crushform::sandbox
