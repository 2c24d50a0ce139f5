#include "rigging/assembly.hpp"

#include "rigging/vertices.hpp"
#include "rigging/wheels/stock_wheel.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>

namespace crushform::rigging {
namespace {

Mesh extract(const Teardown& teardown, const Group& shells) {
    const Mesh& whole = teardown.model.meshes[teardown.shells[shells.front()].mesh];
    Mesh mesh{.name = whole.name, .node = whole.node, .material = whole.material};
    constexpr std::uint32_t unused = ~0U;
    std::vector<std::uint32_t> remap(whole.positions.size(), unused);
    for (const int shell : shells) {
        for (const std::uint32_t vertex : teardown.shells[shell].indices) {
            remap[vertex] = remap[vertex] == unused ? append_vertex(mesh, whole, vertex, vertex) : remap[vertex];
            mesh.indices.push_back(remap[vertex]);
        }
    }
    return mesh;
}

std::string item_name(const MeshRole& role, const RigDef& def) {
    return role.wheel >= 0   ? def.wheels[role.wheel].name
           : role.pane >= 0  ? def.panes[role.pane].name
           : role.light >= 0 ? def.lights[role.light].name
           : role.part >= 0  ? def.parts[role.part].name
                             : "";
}

/// Keeps the nodes that hold something drawn, and empty ones, which mark places such as seats.
void copy_nodes(const Teardown& teardown, Model& model) {
    const std::vector<Node>& nodes = teardown.model.nodes;
    const std::vector<Group> drawn = teardown.subtrees(teardown.drawn());
    std::vector<bool> has_shells(nodes.size(), false);
    for (const Shell& shell : teardown.shells) {
        has_shells[shell.node] = true;
    }
    std::vector<int> remap(nodes.size(), -1);
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const int parent = nodes[i].parent;
        if (!drawn[i].empty() || (!has_shells[i] && (parent < 0 || remap[parent] >= 0))) {
            remap[i] = static_cast<int>(model.nodes.size());
            model.nodes.push_back(nodes[i]);
            model.nodes.back().parent = parent < 0 ? -1 : remap[parent];
        }
    }
    for (Mesh& mesh : model.meshes) {
        mesh.node = remap[mesh.node];
    }
}

void add_stock_wheels(std::span<const Mount> mounts, Vehicle& vehicle) {
    Model& model = vehicle.model;
    const std::array materials = stock_wheel_materials();
    const int first_material = static_cast<int>(model.materials.size());
    UniqueNames names;
    for (const Node& node : model.nodes) {
        names.take(node.name);
    }
    for (int wheel = 0; wheel < std::ssize(mounts); ++wheel) {
        const WheelDef& def = mounts[wheel].wheel;
        if (mounts[wheel].placement) {
            continue;
        }
        if (std::ssize(model.materials) == first_material) {
            model.materials.insert(model.materials.end(), materials.begin(), materials.end());
        }
        model.nodes.push_back({.name = names.take(def.name), .transform = glm::translate(Mat4{1.0F}, def.center)});
        std::array meshes = stock_wheel(def);
        for (int i = 0; i < std::ssize(meshes); ++i) {
            meshes[i].name = def.name + "_" + materials[i].name;
            meshes[i].node = static_cast<int>(model.nodes.size()) - 1;
            meshes[i].material = first_material + i;
            model.meshes.push_back(std::move(meshes[i]));
            vehicle.roles.push_back({.wheel = wheel});
        }
    }
}

} // namespace

void assemble(Teardown& teardown, std::span<const Mount> mounts, const RigDef& def, Vehicle& vehicle) {
    std::map<std::array<int, 5>, Group> pieces;
    for (const int index : teardown.drawn()) {
        const MeshRole& role = teardown.shells[index].role;
        pieces[{teardown.shells[index].mesh, role.wheel, role.part, role.pane, role.light}].push_back(index);
    }
    std::vector<int> piece_counts(teardown.model.meshes.size(), 0);
    for (const auto& [key, shells] : pieces) {
        ++piece_counts[key[0]];
    }
    Model& model = vehicle.model;
    for (const auto& [key, shells] : pieces) {
        const MeshRole& role = teardown.shells[shells.front()].role;
        Mesh mesh = extract(teardown, shells);
        if (const std::string item = item_name(role, def); piece_counts[key[0]] > 1 && !item.empty()) {
            mesh.name = item;
        } else if (mesh.name.empty()) {
            mesh.name = teardown.model.nodes[mesh.node].name;
        }
        if (role.wheel >= 0) {
            transform_mesh(mesh, *mounts[role.wheel].placement);
        }
        model.meshes.push_back(std::move(mesh));
        vehicle.roles.push_back(role);
    }
    copy_nodes(teardown, model);
    model.name = teardown.model.name;
    model.materials = std::move(teardown.model.materials);
    model.images = std::move(teardown.model.images);
    add_stock_wheels(mounts, vehicle);

    UniqueNames names;
    for (Mesh& mesh : model.meshes) {
        mesh.name = names.take(mesh.name);
    }
    std::vector<bool> listed(teardown.model.nodes.size(), false);
    for (const Shell& shell : teardown.shells) {
        if (shell.use != Use::drawn && !listed[shell.node]) {
            listed[shell.node] = true;
            vehicle.ignored.push_back(teardown.model.nodes[shell.node].name);
        }
    }
}

} // namespace crushform::rigging
