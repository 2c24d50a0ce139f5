#pragma once

#include <crushform/model.hpp>
#include <crushform/result.hpp>

#include <glm/ext/quaternion_double.hpp>

#include <string>
#include <vector>

namespace crushform::assets {

/// A node as glTF wants it: a unique name, at most one mesh, and no shear.
struct ExportNode {
    std::string name;
    int parent = -1;
    int mesh = -1;
    /// Relative to the parent.
    glm::dvec3 translation{0.0};
    glm::dquat rotation = glm::dquat::wxyz(1.0, 0.0, 0.0, 0.0);
    glm::dvec3 scale{1.0};
    /// What those add up to in model space. It differs from the model's transform where that shears or flattens.
    glm::dmat4 transform{1.0};
};

/// Refuses a model whose arrays or indices disagree with each other.
Status check_model(const Model& model);

/// The model's nodes in order, then one for each mesh that does not share its node's name.
std::vector<ExportNode> lay_out_nodes(const Model& model);

} // namespace crushform::assets
