#pragma once

#include "rigging/items.hpp"

namespace crushform::rigging {

/// Gives each part the handles, badges, plates and lamps that are stuck on its outside, wherever their nodes are.
/// A node that also holds something else stays on the body.
void stick_on_trim(Teardown& teardown, Items& parts, const Bounds& envelope);

} // namespace crushform::rigging
