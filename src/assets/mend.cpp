#include "assets/mend.hpp"

#include <glm/matrix.hpp>
#include <meshoptimizer.h>

#include <algorithm>
#include <cmath>

namespace crushform::assets {
namespace {

constexpr float largest = std::numeric_limits<float>::max();

void mend(float& value, float fallback, float low = -largest, float high = largest) {
    value = std::isfinite(value) ? std::clamp(value, low, high) : fallback;
}

template <int N>
void mend(glm::vec<N, float>& value, float fallback, float low = -largest, float high = largest) {
    for (int i = 0; i < N; ++i) {
        mend(value[i], fallback, low, high);
    }
}

/// Zero if the vector has no direction.
Vec3 direction(const glm::dvec3& vector) {
    const double length = glm::length(vector);
    return std::isfinite(length) && length > 0.0 ? Vec3{vector / length} : Vec3{0.0F};
}

template <typename Visit>
void for_each_attribute(Mesh& mesh, Visit visit) {
    const auto visit_filled = [&](auto&... lists) { ((lists.empty() ? void() : visit(lists)), ...); };
    visit_filled(mesh.positions, mesh.normals, mesh.uvs, mesh.second_uvs, mesh.colors, mesh.outside);
}

/// `kept` gives the old index of each new vertex, and `places` the reverse.
void keep_vertices(Mesh& mesh, const std::vector<std::uint32_t>& kept, const std::vector<std::uint32_t>& places) {
    for (std::uint32_t& index : mesh.indices) {
        index = places[index];
    }
    for_each_attribute(mesh, [&]<typename T>(std::vector<T>& values) {
        std::vector<T> rest(kept.size());
        std::ranges::transform(kept, rest.begin(), [&](std::uint32_t vertex) { return values[vertex]; });
        values = std::move(rest);
    });
}

} // namespace

void transform_mesh(Mesh& mesh, const glm::dmat4& transform) {
    if (transform == glm::dmat4{1.0}) {
        return;
    }
    for (Vec3& position : mesh.positions) {
        position = Vec3{transform * glm::dvec4{position, 1.0}};
    }
    const glm::dmat3 axes{transform};
    for (Vec3& normal : mesh.normals) {
        normal = transform_normal(axes, normal);
    }
    if (glm::determinant(axes) < 0.0) {
        for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
            std::swap(mesh.indices[i + 1], mesh.indices[i + 2]);
        }
    }
}

Vec3 transform_normal(const glm::dmat3& axes, const Vec3& normal) {
    // Cofactors turn normals as the inverse transpose does, and exist even when the transform flattens.
    const glm::dmat3 cofactors{glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]),
                               glm::cross(axes[0], axes[1])};
    const bool mirrors = glm::dot(axes[0], cofactors[0]) < 0.0;
    return direction(cofactors * glm::dvec3{mirrors ? -normal : normal});
}

void drop_unused_vertices(Mesh& mesh) {
    std::vector<std::uint32_t> places(mesh.positions.size(), 0);
    for (const std::uint32_t index : mesh.indices) {
        places[index] = 1;
    }
    std::vector<std::uint32_t> kept;
    for (std::uint32_t vertex = 0; vertex < places.size(); ++vertex) {
        if (places[vertex] != 0) {
            places[vertex] = static_cast<std::uint32_t>(kept.size());
            kept.push_back(vertex);
        }
    }
    if (kept.size() == places.size()) {
        return;
    }
    keep_vertices(mesh, kept, places);
}

void weld_vertices(Mesh& mesh) {
    std::vector<meshopt_Stream> streams;
    for_each_attribute(
        mesh, [&]<typename T>(std::vector<T>& values) { streams.push_back({values.data(), sizeof(T), sizeof(T)}); });
    std::vector<std::uint32_t> places(mesh.positions.size());
    std::vector<std::uint32_t> kept(meshopt_generateVertexRemapMulti(
        places.data(), mesh.indices.data(), mesh.indices.size(), places.size(), streams.data(), streams.size()));
    for (const std::uint32_t index : mesh.indices) {
        kept[places[index]] = index;
    }
    keep_vertices(mesh, kept, places);
}

void mend_normals(Mesh& mesh) {
    for (Vec3& normal : mesh.normals) {
        normal = direction(normal);
    }
    if (std::ranges::find(mesh.normals, Vec3{0.0F}) == mesh.normals.end()) {
        return;
    }
    std::vector<glm::dvec3> sums(mesh.positions.size(), glm::dvec3{0.0});
    for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
        const auto corner = [&](std::size_t k) { return glm::dvec3{mesh.positions[mesh.indices[i + k]]}; };
        const glm::dvec3 area = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
        for (std::size_t k = 0; k < 3; ++k) {
            sums[mesh.indices[i + k]] += area;
        }
    }
    for (std::size_t i = 0; i < mesh.normals.size(); ++i) {
        if (mesh.normals[i] == Vec3{0.0F}) {
            const Vec3 around = direction(sums[i]);
            mesh.normals[i] = around == Vec3{0.0F} ? Vec3{0.0F, 1.0F, 0.0F} : around;
        }
    }
}

void mend_surface(Mesh& mesh) {
    for (auto* set : {&mesh.uvs, &mesh.second_uvs}) {
        for (Vec2& uv : *set) {
            mend(uv, 0.0F);
        }
    }
    for (float& outside : mesh.outside) {
        outside = outside > 0.0F ? std::min(outside, 1.0F) : 0.0F;
    }
    for (Vec4& color : mesh.colors) {
        mend(color, 1.0F, 0.0F, 1.0F);
    }
}

void mend_material(Material& material) {
    const Material usual;
    mend(material.base_color, 1.0F, 0.0F, 1.0F);
    mend(material.emissive, 0.0F, 0.0F);
    for (float Material::* fraction : {&Material::metallic, &Material::roughness, &Material::clear_coat,
                                       &Material::clear_coat_roughness, &Material::transmission}) {
        mend(material.*fraction, usual.*fraction, 0.0F, 1.0F);
    }
    mend(material.normal_scale, usual.normal_scale);
    mend(material.alpha_cutoff, usual.alpha_cutoff, 0.0F);
    for (const auto slot : texture_slots) {
        Texture& texture = material.*slot;
        texture.uv_set = std::clamp(texture.uv_set, 0, 1);
        mend(texture.scale, 1.0F);
        mend(texture.rotation_rad, 0.0F);
        mend(texture.offset, 0.0F);
    }
}

bool has_finite_positions(const Mesh& mesh) {
    return std::ranges::all_of(mesh.positions, [](const Vec3& position) {
        return std::isfinite(position.x) && std::isfinite(position.y) && std::isfinite(position.z);
    });
}

} // namespace crushform::assets
