#include "sandbox/view/detail.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace crushform::sandbox {
namespace {

struct Coarseness {
    /// In a car of the usual length: how far the surface may move, and how long an edge of the outside may grow.
    float error_m;
    float edge_m;
    /// Whether it keeps its color textures, its lamps and its tires' own shader.
    bool is_near;
};

constexpr float usual_length_m = 4.5F;

Vec4 texel_at(const Model& model, const Texture& texture, const Mesh& mesh, std::size_t vertex) {
    const std::vector<Vec2>& uvs = texture.uv_set == 0 ? mesh.uvs : mesh.second_uvs;
    if (texture.image < 0 || uvs.empty()) {
        return Vec4{1.0F};
    }
    const Image& image = model.images[texture.image];
    const glm::ivec2 size{image.width, image.height};
    const glm::ivec2 at =
        glm::clamp(glm::ivec2{glm::fract(uvs[vertex] * texture.scale + texture.offset) * Vec2{size}}, {0, 0}, size - 1);
    const std::uint8_t* bytes = &image.rgba[4 * (static_cast<std::size_t>(at.y) * image.width + at.x)];
    return Vec4{bytes[0], bytes[1], bytes[2], bytes[3]} / 255.0F;
}

Vec4 mean_texel(const Model& model, const Texture& texture, const Mesh& mesh) {
    Vec4 sum{0.0F};
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        sum += texel_at(model, texture, mesh, vertex);
    }
    return sum / static_cast<float>(mesh.positions.size());
}

/// Near enough to sRGB's curve.
Vec4 linear(const Vec4& texel) {
    return texel * Vec4{Vec3{texel}, 1.0F};
}

/// The mesh's material with its mean texels in place of its maps, but for the color's if that is kept.
Material flattened(const Model& model, const Mesh& mesh, bool keeps_color_map) {
    Material material = model.materials[mesh.material];
    const Vec4 finish = mean_texel(model, std::exchange(material.metallic_roughness_texture, {}), mesh);
    material.metallic *= finish.b;
    material.roughness *= finish.g;
    material.emissive *= Vec3{linear(mean_texel(model, std::exchange(material.emissive_texture, {}), mesh))};
    material.normal_texture = material.occlusion_texture = {};
    if (!keeps_color_map) {
        material.base_color *= linear(mean_texel(model, std::exchange(material.base_color_texture, {}), mesh));
    }
    return material;
}

std::vector<std::uint32_t> simplified(const Mesh& mesh, const Coarseness& coarseness, float scale, bool is_rigid) {
    const std::size_t count = mesh.positions.size();
    Bounds bounds;
    for (const Vec3& position : mesh.positions) {
        bounds.include(position);
    }
    const float extent_m = std::max({bounds.size().x, bounds.size().y, bounds.size().z, 1e-6F});
    const bool is_hidden = !is_rigid && !mesh.outside.empty() && std::ranges::max(mesh.outside) < 0.3F;
    const float error_m = scale * coarseness.error_m * (is_hidden ? 2.5F : 1.0F);
    const float edge_m = scale * coarseness.edge_m * (is_hidden ? 2.5F : 1.0F);
    // Along an edge of length L, a squared distance strays from a straight line by L²/4. So as an attribute it keeps
    // edges short on flat panels too.
    std::vector<Vec4> attributes(count);
    for (std::size_t vertex = 0; vertex < count; ++vertex) {
        const Vec3 from_middle = mesh.positions[vertex] - bounds.center();
        attributes[vertex] = {mesh.normals[vertex], glm::dot(from_middle, from_middle)};
    }
    const Vec4 weights = error_m / extent_m * Vec4{Vec3{2.0F}, is_rigid ? 0.0F : 4.0F / (edge_m * edge_m)};
    std::vector<std::uint32_t> indices(mesh.indices.size());
    indices.resize(meshopt_simplifyWithAttributes(
        indices.data(), mesh.indices.data(), mesh.indices.size(), &mesh.positions[0].x, count, sizeof(Vec3),
        &attributes[0].x, sizeof(Vec4), &weights.x, 4, nullptr, 0, error_m,
        meshopt_SimplifyErrorAbsolute | meshopt_SimplifyPrune | meshopt_SimplifyPermissive, nullptr));
    meshopt_optimizeVertexCache(indices.data(), indices.data(), indices.size(), count);
    return indices;
}

void merge(Mesh& into, const Mesh& mesh, std::span<const std::uint32_t> indices, const Vec4& tint, int uv_set) {
    constexpr std::uint32_t unused = 0xFFFFFFFF;
    const std::vector<Vec2>& uvs = uv_set == 0 ? mesh.uvs : mesh.second_uvs;
    std::vector<std::uint32_t> places(mesh.positions.size(), unused);
    for (const std::uint32_t vertex : indices) {
        if (places[vertex] == unused) {
            places[vertex] = static_cast<std::uint32_t>(into.positions.size());
            into.positions.push_back(mesh.positions[vertex]);
            into.normals.push_back(mesh.normals[vertex]);
            into.uvs.push_back(uvs.empty() ? Vec2{0.0F} : uvs[vertex]);
            into.colors.push_back(mesh.colors.empty() ? tint : tint * mesh.colors[vertex]);
            into.outside.push_back(mesh.outside.empty() ? 1.0F : mesh.outside[vertex]);
        }
        into.indices.push_back(places[vertex]);
    }
}

Vehicle lighten(const Vehicle& vehicle, const Coarseness& coarseness) {
    const Model& source = vehicle.model;
    const float scale = vehicle.rig->bounds().size().z / usual_length_m;
    Vehicle light{.rig = vehicle.rig};
    Model& model = light.model;
    std::map<std::array<int, 6>, std::size_t> groups;
    std::map<int, int> images;
    for (std::size_t index = 0; index < source.meshes.size(); ++index) {
        const Mesh& mesh = source.meshes[index];
        MeshRole role = vehicle.roles[index];
        const auto indices = mesh.indices.empty() ? mesh.indices : simplified(mesh, coarseness, scale, role.wheel >= 0);
        if (indices.empty()) {
            continue;
        }
        Material material = flattened(source, mesh, coarseness.is_near);
        const bool is_solid = material.alpha_mode == AlphaMode::opaque && material.transmission == 0;
        if (!coarseness.is_near) {
            if (!is_solid && role.pane < 0) {
                continue;
            }
            role = {.wheel = role.wheel, .part = role.part, .pane = role.pane};
            material.emissive = Vec3{0.0F};
        }
        // The rest differ in little but color, which the vertices can carry.
        Texture& map = material.base_color_texture;
        const bool is_special = !is_solid || material.clear_coat > 0 || map.image >= 0 || role.light >= 0 ||
                                material.emissive != Vec3{0.0F};
        const bool is_metal = coarseness.is_near && material.metallic > 0.5F;
        const Vec4 tint = is_special ? Vec4{1.0F} : material.base_color;
        const int kind = is_special ? mesh.material : is_metal ? -1 : -2;
        const int uv_set = std::exchange(map.uv_set, 0);
        const auto [group, is_new] = groups.try_emplace(
            {role.wheel, role.part, role.pane, role.light, role.tire ? 1 : 0, kind}, model.meshes.size());
        if (is_new) {
            if (map.image >= 0 && images.try_emplace(map.image, static_cast<int>(model.images.size())).second) {
                model.images.push_back(source.images[map.image]);
            }
            map.image = map.image >= 0 ? images[map.image] : -1;
            model.meshes.push_back({.name = mesh.name, .material = static_cast<int>(model.materials.size())});
            model.materials.push_back(
                is_special ? material
                           : Material{.metallic = is_metal ? 1.0F : 0.0F, .roughness = is_metal ? 0.3F : 0.6F});
            light.roles.push_back(role);
        }
        merge(model.meshes[group->second], mesh, indices, tint, uv_set);
    }
    return light;
}

} // namespace

DetailedVehicle::DetailedVehicle(Vehicle vehicle)
    : levels{Vehicle{}, lighten(vehicle, {0.008F, 0.14F, true}), lighten(vehicle, {0.04F, 0.4F, false})} {
    levels.front() = std::move(vehicle);
}

} // namespace crushform::sandbox
