#include "rigging/claims.hpp"

#include <algorithm>

namespace crushform::rigging {
namespace {

/// One mention of a node in the overrides.
struct Statement {
    std::string node;
    /// For a message: "in ignore", "in a part".
    std::string where;
    Use use = Use::drawn;
    int MeshRole::* slot = nullptr;
    int index = -1;

    [[nodiscard]] bool is_plain() const { return use == Use::drawn && slot == nullptr; }
    [[nodiscard]] bool rides_on_part() const { return slot == &MeshRole::pane || slot == &MeshRole::light; }
};

std::vector<Statement> statements_of(const RigOverrides& overrides) {
    std::vector<Statement> all;
    const auto add_list = [&](const std::vector<std::string>& nodes, const char* where, Use use) {
        for (const std::string& node : nodes) {
            all.push_back({node, where, use});
        }
    };
    const auto add_items = [&](const auto& items, const std::string& noun, int MeshRole::* slot) {
        for (int i = 0; i < std::ssize(items); ++i) {
            for (const std::string& node : items[i].nodes) {
                const std::string& name = items[i].name.empty() ? items[i].nodes.front() : items[i].name;
                all.push_back({node, "in the " + noun + " " + in_quotes(name), Use::drawn, slot, i});
            }
        }
    };
    add_list(overrides.ignore, "in ignore", Use::ignored);
    add_list(overrides.body, "in body", Use::drawn);
    add_list(overrides.collider_nodes, "in collider_nodes", Use::collider);
    add_items(overrides.wheels, "wheel", &MeshRole::wheel);
    add_items(overrides.parts, "part", &MeshRole::part);
    add_items(overrides.panes, "pane", &MeshRole::pane);
    add_items(overrides.lights, "light", &MeshRole::light);
    return all;
}

/// Parts are stated before panes and lights, which they may carry.
bool agree(const Statement& earlier, const Statement& later) {
    return (earlier.use == later.use && earlier.slot == later.slot && earlier.index == later.index) ||
           (earlier.slot == &MeshRole::part && later.rides_on_part());
}

void apply(const Statement& statement, Claim& claim) {
    const int carrier = statement.rides_on_part() ? claim.role.part : -1;
    claim = {.use = statement.use, .plain = statement.is_plain(), .role = {.part = carrier}, .direct = true};
    if (statement.slot != nullptr) {
        claim.role.*statement.slot = statement.index;
    }
}

} // namespace

Result<Claims> read_claims(const Model& model, const RigOverrides& overrides, const Origins& origins) {
    std::vector<std::string> names;
    std::ranges::transform(model.nodes, std::back_inserter(names), &Node::name);
    std::vector<bool> holds_meshes(names.size(), false);
    for (const Mesh& mesh : model.meshes) {
        for (int node = mesh.node; node >= 0 && !holds_meshes[node]; node = model.nodes[node].parent) {
            holds_meshes[node] = true;
        }
    }
    Claims claims;
    std::vector<std::vector<Statement>> said(names.size());
    for (const Statement& statement : statements_of(overrides)) {
        const auto found = std::ranges::find(names, statement.node);
        // Joining meshes often leaves empty nodes behind, named just as the guesses will be.
        if (statement.is_plain() && (found == names.end() || !holds_meshes[found - names.begin()])) {
            claims.dismissed.push_back(statement.node);
            continue;
        }
        if (found == names.end()) {
            return origins.error(statement.node, "the model has no node " + in_quotes(statement.node) + "; " +
                                                     advice_for(statement.node, names));
        }
        std::vector<Statement>& earlier = said[found - names.begin()];
        if (!earlier.empty() && !agree(earlier.back(), statement)) {
            return origins.error(statement.node, "the node " + in_quotes(statement.node) + " is both " +
                                                     earlier.back().where + " and " + statement.where +
                                                     "; remove one of them");
        }
        earlier.push_back(statement);
    }
    for (std::size_t i = 0; i < names.size(); ++i) {
        const int parent = model.nodes[i].parent;
        Claim claim = parent < 0 ? Claim{} : claims.nodes[parent];
        claim.direct = false;
        for (const Statement& statement : said[i]) {
            apply(statement, claim);
        }
        claims.nodes.push_back(claim);
    }
    return claims;
}

} // namespace crushform::rigging
