#pragma once

#include "rigging/teardown.hpp"

namespace crushform::rigging {

/// The road wheels among `candidates`: round things that stand on the ground in pairs, with all that is inside them.
/// Names play no role. The model must be upright, in any units. They come front to rear, left before right.
std::vector<Group> find_wheels(const Teardown& teardown, const Group& candidates);

/// Cuts loose the wheels that share vertices with an axle or with the body, so that `find_wheels` sees them.
void cut_out_wheels(Teardown& teardown, const Group& candidates);

} // namespace crushform::rigging
