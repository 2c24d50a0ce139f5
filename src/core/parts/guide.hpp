#pragma once

#include "core/parts/hinge.hpp"

namespace crushform::detail {

/// Where the machine that simulates a body says that one of its loose parts is.
struct Guide {
    /// Eases a hinge that has had its own step toward the angle. A resting one ends exactly there, until it is jolted.
    void lead(Hinge& hinge, bool is_jolted, float dt_s);
    /// For a fallen part that rests.
    void lead(Motion& fallen, float dt_s);

    bool is_fallen = false;
    bool rests = false;
    float angle_rad = 0.0F;
    Pose place;
    /// Since it came, or the body was jolted.
    float age_s = 0.0F;
};

} // namespace crushform::detail
