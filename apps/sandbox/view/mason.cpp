#include "sandbox/view/mason.hpp"

#include <crushform/gl.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace crushform::sandbox {
namespace {

constexpr float shadow_height_m = 0.014F;

void add_fan(Mesh& mesh, std::span<const Vec3> corners, const Vec3& normal, const Vec4& tint) {
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (std::uint32_t corner = 2; corner < corners.size(); ++corner) {
        mesh.indices.insert(mesh.indices.end(), {first, first + corner - 1, first + corner});
    }
    mesh.positions.insert(mesh.positions.end(), corners.begin(), corners.end());
    mesh.normals.resize(mesh.positions.size(), normal);
    mesh.colors.resize(mesh.positions.size(), tint);
}

} // namespace

int Mason::add_material(const Material& material) {
    const auto number = static_cast<int>(model_.materials.size());
    model_.materials.push_back(material);
    model_.meshes.push_back({.material = number});
    tile_sizes_m_.push_back(1.0F);
    return number;
}

int Mason::add_material(Tile tile) {
    bool has_holes = false;
    for (std::size_t alpha = 3; alpha < tile.image.rgba.size(); alpha += 4) {
        has_holes = has_holes || tile.image.rgba[alpha] < 255;
    }
    const int number = add_material(Material{.alpha_mode = has_holes ? AlphaMode::blend : AlphaMode::opaque,
                                             .base_color_texture = {static_cast<int>(model_.images.size())}});
    model_.images.push_back(std::move(tile.image));
    tile_sizes_m_.back() = tile.size_m;
    return number;
}

void Mason::use(int material, const Vec4& tint, int shadows) {
    material_ = material;
    tint_ = tint;
    shadows_ = shadows;
}

void Mason::polygon(std::span<const Vec3> corners, std::span<const Vec2> uvs) {
    if (std::ranges::all_of(corners, [](const Vec3& corner) { return corner.y < -0.1F; })) {
        return;
    }
    const Vec3 normal = glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
    Mesh& mesh = model_.meshes[material_];
    add_fan(mesh, corners, normal, tint_);
    const Vec3 level = std::abs(normal.y) > 0.7F ? Vec3{1, 0, 0} : glm::normalize(glm::cross(Vec3{0, 1, 0}, normal));
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        const Vec2 place{glm::dot(corners[corner], level), glm::dot(corners[corner], glm::cross(normal, level))};
        mesh.uvs.push_back(uvs.empty() ? place / tile_sizes_m_[material_] : uvs[corner]);
    }
    // The faces of a convex solid that see the sun cover its shadow exactly once.
    if (shadows_ >= 0 && glm::dot(normal, gl::toward_sun) > 0) {
        std::vector<Vec3> shadow;
        shadow.reserve(corners.size());
        for (const Vec3& corner : corners) {
            shadow.push_back(corner - gl::toward_sun * (std::max(corner.y, 0.0F) / gl::toward_sun.y));
            shadow.back().y = shadow_height_m;
        }
        add_fan(model_.meshes[shadows_], shadow, {0, 1, 0}, Vec4{1.0F});
    }
}

void Mason::floor(const Vec3& center, const Vec2& half_extents, std::optional<Vec2> uv_rows) {
    const Vec3 x{half_extents.x, 0.0F, 0.0F};
    const Vec3 z{0.0F, 0.0F, half_extents.y};
    const Vec2 rows = uv_rows.value_or(Vec2{0.0F});
    const std::array uvs{Vec2{0, rows.y}, Vec2{1, rows.y}, Vec2{1, rows.x}, Vec2{0, rows.x}};
    polygon(std::array{center + x - z, center - x - z, center - x + z, center + x + z},
            std::span{uvs}.first(uv_rows ? 4 : 0));
}

void Mason::box(const Pose& pose, const Vec3& half_extents) {
    for (int face = 0; face < 6; ++face) {
        const float side = face < 3 ? 1.0F : -1.0F;
        std::array<Vec3, 3> axes{};
        for (int turn = 0; turn < 3; ++turn) {
            const int axis = (face + turn) % 3;
            axes[turn][axis] = half_extents[axis] * (turn < 2 ? side : 1.0F);
        }
        const auto& [out, u, v] = axes;
        polygon(std::array{pose.apply(out - u - v), pose.apply(out + u - v), pose.apply(out + u + v),
                           pose.apply(out - u + v)});
    }
}

void Mason::column(const Pose& pose, float radius_m, float top_radius_m, float half_length_m, int sides) {
    const auto rim = [&](int side, float radius, float y) {
        const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(side) / static_cast<float>(sides);
        return pose.apply({radius * std::sin(angle), y, radius * std::cos(angle)});
    };
    std::vector<Vec3> top;
    std::vector<Vec3> bottom;
    for (int side = 0; side < sides; ++side) {
        const std::array corners{rim(side, radius_m, -half_length_m), rim(side + 1, radius_m, -half_length_m),
                                 rim(side + 1, top_radius_m, half_length_m), rim(side, top_radius_m, half_length_m)};
        // The tile goes round it whole.
        const float turn = static_cast<float>(side) / static_cast<float>(sides);
        const float next = turn + 1.0F / static_cast<float>(sides);
        const float high = 2 * half_length_m / tile_sizes_m_[material_];
        polygon(std::span{corners}.first(top_radius_m > 0 ? 4 : 3),
                std::array{Vec2{turn, 0}, Vec2{next, 0}, Vec2{next, high}, Vec2{turn, high}});
        top.push_back(corners[3]);
        bottom.insert(bottom.begin(), corners[0]);
    }
    if (top_radius_m > 0) {
        polygon(top);
        polygon(bottom);
    }
}

Model Mason::finish() && {
    return std::move(model_);
}

} // namespace crushform::sandbox
