#include "rigging/wheels/stock_wheel.hpp"

#include "rigging/vertices.hpp"

#include <glm/ext/matrix_transform.hpp>
#include <glm/ext/scalar_constants.hpp>

#include <cmath>
#include <span>

namespace crushform::rigging {
namespace {

constexpr float full_turn = 2.0F * glm::pi<float>();

// Outlines are (x, radius) on a wheel of radius 1 whose faces are at x = ±1, the outer one at +1. They run from the
// inner face to the outer, over the top.
constexpr std::array<Vec2, 20> tire{{{-0.82F, 0.66F}, {-0.98F, 0.75F}, {-1.0F, 0.84F},  {-0.93F, 0.94F},
                                     {-0.76F, 0.99F}, {-0.42F, 1.0F},  {-0.4F, 0.975F}, {-0.3F, 0.975F},
                                     {-0.28F, 1.0F},  {0.0F, 1.0F},    {0.28F, 1.0F},   {0.3F, 0.975F},
                                     {0.4F, 0.975F},  {0.42F, 1.0F},   {0.76F, 0.99F},  {0.93F, 0.94F},
                                     {1.0F, 0.84F},   {0.98F, 0.75F},  {0.9F, 0.69F},   {0.82F, 0.66F}}};
constexpr std::array<Vec2, 5> rim_lip{{{0.84F, 0.69F}, {0.95F, 0.685F}, {0.95F, 0.65F}, {0.7F, 0.62F}, {0.4F, 0.61F}}};
constexpr std::array<Vec2, 5> hub{{{0.2F, 0.19F}, {0.68F, 0.18F}, {0.74F, 0.11F}, {0.8F, 0.09F}, {0.82F, 0.0F}}};
constexpr std::array<Vec2, 5> barrel{{{0.4F, 0.61F}, {-0.5F, 0.61F}, {-0.5F, 0.48F}, {0.2F, 0.48F}, {0.2F, 0.0F}}};
constexpr std::array<Vec2, 2> backing{{{-0.82F, 0.0F}, {-0.82F, 0.66F}}};

Vec3 around_axle(const Vec2& at, float angle) {
    return {at.x, at.y * std::cos(angle), at.y * std::sin(angle)};
}

void add_lathed(Mesh& mesh, std::span<const Vec2> outline) {
    constexpr std::uint32_t segments = 40;
    // X is squeezed to a third later, which decides what is a sharp corner.
    constexpr Vec2 squeeze{1.0F / 3.0F, 1.0F};
    const auto normal_of = [&](std::size_t edge) {
        const Vec2 along = (outline[edge + 1] - outline[edge]) * squeeze;
        return glm::normalize(Vec2{-along.y, along.x});
    };
    for (std::size_t edge = 0; edge + 1 < outline.size(); ++edge) {
        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        const Vec2 own = normal_of(edge);
        const std::array neighbors{edge > 0 ? normal_of(edge - 1) : own,
                                   edge + 2 < outline.size() ? normal_of(edge + 1) : own};
        for (std::uint32_t i = 0; i < segments; ++i) {
            const float angle = full_turn * static_cast<float>(i) / segments;
            for (std::size_t end = 0; end < 2; ++end) {
                const Vec2 normal = glm::dot(own, neighbors[end]) > 0.7F ? own + neighbors[end] : own;
                mesh.positions.push_back(around_axle(outline[edge + end], angle));
                mesh.normals.push_back(around_axle(normal * squeeze, angle));
            }
            const std::uint32_t here = first + 2 * i;
            const std::uint32_t next = first + 2 * ((i + 1) % segments);
            if (outline[edge].y > 0.0F) {
                mesh.indices.insert(mesh.indices.end(), {here, next, next + 1});
            }
            if (outline[edge + 1].y > 0.0F) {
                mesh.indices.insert(mesh.indices.end(), {here, next + 1, here + 1});
            }
        }
    }
}

void add_quad(Mesh& mesh, const std::array<Vec3, 4>& corners) {
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    mesh.positions.insert(mesh.positions.end(), corners.begin(), corners.end());
    mesh.normals.insert(mesh.normals.end(), 4, glm::cross(corners[2] - corners[0], corners[3] - corners[1]));
    mesh.indices.insert(mesh.indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
}

/// Five pairs, each a narrow V that opens toward the rim.
void add_spokes(Mesh& mesh) {
    constexpr std::array<Vec2, 4> section{{{-0.35F, -0.042F}, {0.0F, -0.026F}, {0.0F, 0.026F}, {-0.35F, 0.042F}}};
    for (int spoke = 0; spoke < 10; ++spoke) {
        const int pair = spoke / 2;
        const float angle = full_turn * static_cast<float>(pair) / 5.0F;
        const float spread = spoke % 2 == 0 ? -1.0F : 1.0F;
        const Vec3 root = around_axle({0.7F, 0.14F}, angle + 0.28F * spread);
        const Vec3 tip = around_axle({0.9F, 0.655F}, angle + 0.19F * spread);
        const auto offset = [&](std::size_t i) { return around_axle(section[i], angle + 0.25F * full_turn); };
        for (std::size_t i = 0; i + 1 < section.size(); ++i) {
            add_quad(mesh, {root + offset(i), tip + offset(i), tip + offset(i + 1), root + offset(i + 1)});
        }
    }
}

} // namespace

std::array<Material, 3> stock_wheel_materials() {
    return {{{.name = "tire", .base_color = {0.02F, 0.02F, 0.022F, 1.0F}, .roughness = 0.8F},
             {.name = "rim", .base_color = {0.74F, 0.75F, 0.77F, 1.0F}, .metallic = 0.85F, .roughness = 0.33F},
             {.name = "brake", .base_color = {0.06F, 0.06F, 0.065F, 1.0F}, .metallic = 0.7F, .roughness = 0.55F}}};
}

std::array<Mesh, 3> stock_wheel(const WheelDef& wheel) {
    std::array<Mesh, 3> meshes;
    add_lathed(meshes[0], tire);
    add_lathed(meshes[1], rim_lip);
    add_lathed(meshes[1], hub);
    add_spokes(meshes[1]);
    add_lathed(meshes[2], barrel);
    add_lathed(meshes[2], backing);
    // Negating two axes is half a turn, which keeps the winding.
    const float side = wheel.center.x < 0.0F ? -1.0F : 1.0F;
    const Vec3 size{0.5F * wheel.width_m * side, wheel.radius_m, wheel.radius_m * side};
    for (Mesh& mesh : meshes) {
        transform_mesh(mesh, glm::scale(glm::translate(Mat4{1.0F}, wheel.center), size));
    }
    return meshes;
}

} // namespace crushform::rigging
