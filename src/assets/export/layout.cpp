#include "assets/export/layout.hpp"

#include "assets/mend.hpp"
#include "assets/text.hpp"
#include "rigging/soundness.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <set>

namespace crushform::assets {
namespace {

void place(ExportNode& node, const glm::dmat4& parent, const glm::dmat4& wanted) {
    node.transform = parent;
    if (wanted == parent) {
        return;
    }
    const glm::dmat4 local = glm::inverse(parent) * wanted;
    if (std::isfinite(glm::length(glm::dvec3{local[3]}))) {
        node.translation = glm::dvec3{local[3]};
    }
    const glm::dmat3 axes{local};
    glm::dvec3 scale{glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])};
    const double volume = glm::determinant(axes) / (scale.x * scale.y * scale.z);
    // Vertices are stored relative to the node, so one that nearly flattens them keeps only its pivot.
    if (std::abs(volume) > 1e-3 && std::min({scale.x, scale.y, scale.z}) > 1e-9) {
        scale.x = std::copysign(scale.x, volume);
        node.scale = scale;
        node.rotation =
            glm::normalize(glm::quat_cast(glm::dmat3{axes[0] / scale.x, axes[1] / scale.y, axes[2] / scale.z}));
    }
    glm::dmat4 kept = glm::mat4_cast(node.rotation);
    for (int axis = 0; axis < 3; ++axis) {
        kept[axis] *= node.scale[axis];
    }
    kept[3] = glm::dvec4{node.translation, 1.0};
    node.transform = parent * kept;
}

/// Meshes choose first, since scripts look them up by name, and a number never takes a name that is in use.
void make_names_unique(std::vector<ExportNode>& nodes) {
    std::set<std::string> taken;
    std::vector<ExportNode*> repeats;
    for (const bool meshes : {true, false}) {
        for (ExportNode& node : nodes) {
            if ((node.mesh >= 0) == meshes) {
                node.name = node.name.empty() ? (meshes ? "mesh" : "node") : valid_utf8(node.name);
                if (!taken.insert(node.name).second) {
                    repeats.push_back(&node);
                }
            }
        }
    }
    std::map<std::string, int> last_number;
    for (ExportNode* node : repeats) {
        const std::string stem = node->name + '_';
        int& number = last_number.try_emplace(stem, 1).first->second;
        while (!taken.insert(node->name).second) {
            node->name = stem + std::to_string(++number);
        }
    }
}

} // namespace

Status check_model(const Model& model) {
    if (const Status status = rigging::check_geometry(model, std::numeric_limits<float>::infinity()); !status) {
        return Error{printable(valid_utf8(status.error().message))};
    }
    for (const Material& material : model.materials) {
        for (const auto slot : texture_slots) {
            if (!rigging::is_index_or_none((material.*slot).image, model.images.size())) {
                return Error{"material " + in_quotes(material.name) + " names an image that the model lacks"};
            }
        }
    }
    return {};
}

std::vector<ExportNode> lay_out_nodes(const Model& model) {
    std::vector<ExportNode> nodes;
    const auto transform_of = [&](int node) { return node < 0 ? glm::dmat4{1.0} : nodes[node].transform; };
    for (const Node& source : model.nodes) {
        ExportNode node{.name = source.name, .parent = source.parent};
        place(node, transform_of(source.parent), glm::dmat4{source.transform});
        nodes.push_back(std::move(node));
    }
    for (int index = 0; const Mesh& mesh : model.meshes) {
        const int mesh_index = index++;
        if (mesh.indices.empty()) {
            continue;
        }
        if (mesh.node >= 0 && nodes[mesh.node].mesh < 0 && (mesh.name.empty() || mesh.name == nodes[mesh.node].name)) {
            nodes[mesh.node].mesh = mesh_index;
        } else {
            nodes.push_back(
                {.name = mesh.name, .parent = mesh.node, .mesh = mesh_index, .transform = transform_of(mesh.node)});
        }
    }
    make_names_unique(nodes);
    return nodes;
}

} // namespace crushform::assets
