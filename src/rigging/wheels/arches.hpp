#pragma once

#include "rigging/teardown.hpp"

namespace crushform::rigging {

struct SuppliedWheels {
    /// Front left, front right, rear left, rear right.
    std::array<WheelDef, 4> wheels;
    bool in_arches = false;
};

/// Places for the wheels of a body that has none, which must be centered and in meters.
SuppliedWheels place_wheels(const Teardown& teardown);

} // namespace crushform::rigging
