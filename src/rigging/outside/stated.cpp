#include "rigging/outside/stated.hpp"

#include <algorithm>

namespace crushform::rigging {

Status state_outside(Model& model, const std::vector<Node>& all_nodes, const RigOverrides& overrides,
                     const Origins& origins) {
    std::vector<std::string> names;
    std::ranges::transform(all_nodes, std::back_inserter(names), &Node::name);
    std::map<std::string, float> stated;
    for (const auto& [list, value] : {std::pair{&overrides.inside, 0.0F}, {&overrides.outside, 1.0F}}) {
        for (const std::string& name : *list) {
            if (std::ranges::find(names, name) == names.end()) {
                return origins.error(name, "the model has no node " + in_quotes(name) + "; " + advice_for(name, names));
            }
            if (stated.emplace(name, value).first->second != value) {
                return origins.error(name, "the node " + in_quotes(name) +
                                               " is both in inside and in outside; remove one of them");
            }
        }
    }
    for (Mesh& mesh : model.meshes) {
        for (int node = mesh.node; node >= 0; node = model.nodes[node].parent) {
            if (const auto found = stated.find(model.nodes[node].name); found != stated.end()) {
                std::ranges::fill(mesh.outside, found->second);
                break;
            }
        }
    }
    return {};
}

} // namespace crushform::rigging
