#pragma once

#include "rigging/wording.hpp"

#include <crushform/rigging.hpp>

namespace crushform::rigging {

/// Lays the overrides' `inside` and `outside` over the meshes of `model`. They may name any of `all_nodes`, drawn or
/// not.
Status state_outside(Model& model, const std::vector<Node>& all_nodes, const RigOverrides& overrides,
                     const Origins& origins);

} // namespace crushform::rigging
