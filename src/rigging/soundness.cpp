#include "rigging/soundness.hpp"

#include "rigging/wording.hpp"

#include <algorithm>

namespace crushform::rigging {
namespace {

const char* fault_of(const Mesh& mesh, const Model& model, float farthest) {
    const std::size_t count = mesh.positions.size();
    if (!is_index_or_none(mesh.node, model.nodes.size()) || !is_index_or_none(mesh.material, model.materials.size())) {
        return "names a node or a material that does not exist";
    }
    if (mesh.indices.size() % 3 != 0) {
        return "has indices that are not a whole number of triangles";
    }
    if (std::ranges::any_of(mesh.indices, [&](std::uint32_t index) { return index >= count; })) {
        return "has an index past its last position";
    }
    for (const std::size_t size :
         {mesh.normals.size(), mesh.uvs.size(), mesh.second_uvs.size(), mesh.colors.size(), mesh.outside.size()}) {
        if (size != 0 && size != count) {
            return "has normals, UVs, colors or outside values that are not one for each position";
        }
    }
    const auto in_reach = [&](const Vec3& p) { return glm::all(glm::lessThan(glm::abs(p), Vec3{farthest})); };
    return std::ranges::all_of(mesh.positions, in_reach) ? nullptr : "has a position that is huge or not a number";
}

} // namespace

Status check_geometry(const Model& model, float farthest) {
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        if (!is_index_or_none(model.nodes[i].parent, i)) {
            return Error{"node " + in_quotes(model.nodes[i].name) + " does not come after its parent"};
        }
    }
    for (const Mesh& mesh : model.meshes) {
        if (const char* fault = fault_of(mesh, model, farthest)) {
            return Error{"mesh " + in_quotes(mesh.name) + " " + fault};
        }
    }
    return {};
}

} // namespace crushform::rigging
