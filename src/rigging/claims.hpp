#pragma once

#include "rigging/teardown.hpp"
#include "rigging/wording.hpp"

namespace crushform::rigging {

/// What the user's overrides say of one node, or of the nearest ancestor that they name.
struct Claim {
    std::optional<Use> use;
    bool plain = false;
    /// Indices into the overrides' lists.
    MeshRole role;
    /// The overrides name this very node.
    bool direct = false;
};

struct Claims {
    /// One for each node.
    std::vector<Claim> nodes;
    /// Entries of `body` that are no node, and so must be the name of a guess, or are an empty node, and may be.
    std::vector<std::string> dismissed;
};

/// Refuses a node that does not exist, and one that is said to be two things.
Result<Claims> read_claims(const Model& model, const RigOverrides& overrides, const Origins& origins);

} // namespace crushform::rigging
