#pragma once

#include "rigging/teardown.hpp"

namespace crushform::rigging {

/// What takes a blow: the body without its mirrors and aerials. `parts` must be filled in.
Group solid_shells(const Teardown& teardown, std::span<const PartDef> parts);

/// Fills in the mass, its center, the profile, the lattice, the crumple zones and the colliders of a definition whose
/// wheels, parts and panes are known.
void fit_physique(Teardown& teardown, const Group& solid, const RigOverrides& overrides, RigDef& def);

} // namespace crushform::rigging
