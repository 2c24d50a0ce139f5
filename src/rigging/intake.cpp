#include "rigging/intake.hpp"

#include "rigging/vertices.hpp"
#include "rigging/wording.hpp"

#include <algorithm>

namespace crushform::rigging {
namespace {

/// Areas of anything larger overflow a float.
constexpr float farthest_position = 1e8F;

bool is_index(int index, std::size_t count) {
    return index >= -1 && index < static_cast<int>(count);
}

const char* fault_of(const Mesh& mesh, const Model& model) {
    const std::size_t count = mesh.positions.size();
    if (!is_index(mesh.node, model.nodes.size()) || !is_index(mesh.material, model.materials.size())) {
        return "names a node or a material that does not exist";
    }
    if (mesh.indices.size() % 3 != 0) {
        return "has indices that are not a whole number of triangles";
    }
    if (std::ranges::any_of(mesh.indices, [&](std::uint32_t index) { return index >= count; })) {
        return "has an index past its last position";
    }
    for (const std::size_t size : {mesh.normals.size(), mesh.uvs.size(), mesh.second_uvs.size(), mesh.colors.size()}) {
        if (size != 0 && size != count) {
            return "has normals, UVs or colors that are not one for each position";
        }
    }
    const auto in_reach = [](const Vec3& p) { return glm::all(glm::lessThan(glm::abs(p), Vec3{farthest_position})); };
    return std::ranges::all_of(mesh.positions, in_reach) ? nullptr : "has a position that is huge or not a number";
}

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
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        if (!is_index(model.nodes[i].parent, i)) {
            return Error{"node " + in_quotes(model.nodes[i].name) + " does not come after its parent"};
        }
    }
    for (const Mesh& mesh : model.meshes) {
        if (const char* fault = fault_of(mesh, model)) {
            return Error{"mesh " + in_quotes(mesh.name) + " " + fault};
        }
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
