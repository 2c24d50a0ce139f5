#pragma once

#include "rigging/wheels/mounting.hpp"

namespace crushform::rigging {

/// Fills in the vehicle's model, roles and ignored nodes: one mesh for each role within each of the model's meshes,
/// and the wheels in their places. `def` names the items. Uses up the teardown's model.
void assemble(Teardown& teardown, std::span<const Mount> mounts, const RigDef& def, Vehicle& vehicle);

} // namespace crushform::rigging
