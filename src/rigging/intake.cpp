#include "rigging/intake.hpp"

#include "rigging/soundness.hpp"
#include "rigging/vertices.hpp"
#include "rigging/wording.hpp"

#include <algorithm>

namespace crushform::rigging {
namespace {

/// Areas of anything larger overflow a float.
constexpr float farthest_position = 1e8F;

/// Smooth, but for corners where a face turns more than 30° from its neighbors.
void add_normals(Mesh& mesh) {
    const auto face_normal = [&](std::size_t first) {
        const Vec3& a = mesh.positions[mesh.indices[first]];
        return glm::cross(mesh.positions[mesh.indices[first + 1]] - a, mesh.positions[mesh.indices[first + 2]] - a);
    };
    const Vec3 up{0.0F, 1.0F, 0.0F};
    mesh.normals.assign(mesh.positions.size(), Vec3{0.0F});
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
        mesh.normals[mesh.indices[i]] += face_normal(i - i % 3);
    }
    for (Vec3& normal : mesh.normals) {
        normal = direction_or(normal, up);
    }
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
        const Vec3 smooth = mesh.normals[mesh.indices[i]];
        const Vec3 flat = direction_or(face_normal(i - i % 3), smooth);
        if (glm::dot(flat, smooth) < 0.866F) {
            mesh.indices[i] = append_vertex(mesh, mesh, mesh.indices[i], mesh.indices[i]);
            mesh.normals.back() = flat;
        }
    }
}

void name_nodes(Model& model) {
    // First uses are handed out before repeats, so that a repeated `door` never takes another node's `door_2`.
    UniqueNames names;
    std::map<std::string, std::size_t> first_use;
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        const std::string& name = model.nodes[i].name;
        if (!name.empty() && first_use.emplace(name, i).second) {
            names.take(name);
        }
    }
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        std::string& name = model.nodes[i].name;
        if (name.empty() || first_use[name] != i) {
            name = names.take(name.empty() ? "node_" + std::to_string(i) : name);
        }
    }
}

} // namespace

Status take_in(Model& model) {
    if (Status status = check_geometry(model, farthest_position); !status) {
        return status;
    }
    std::erase_if(model.meshes, [](const Mesh& mesh) { return mesh.indices.empty(); });
    if (model.meshes.empty()) {
        return Error{"the model has no triangles; export it again with its meshes"};
    }
    const int plain = static_cast<int>(model.materials.size());
    for (Mesh& mesh : model.meshes) {
        if (mesh.node < 0) {
            mesh.node = static_cast<int>(model.nodes.size());
            model.nodes.push_back({.name = mesh.name});
        }
        if (mesh.material < 0) {
            mesh.material = plain;
            model.materials.resize(plain + 1, {.name = "plain", .base_color = {0.6F, 0.6F, 0.6F, 1.0F}});
        }
        if (mesh.normals.empty()) {
            add_normals(mesh);
        }
    }
    name_nodes(model);
    return {};
}

} // namespace crushform::rigging
