#pragma once

#include <array>

/// What a physics adapter needs to let a crash take time, and to split its energy between two bodies.
namespace crushform {

/// The force with which a body pushes back, as a striker goes deeper than the present dent. The default is rigid.
struct Resistance {
    struct Knot {
        float depth_m = 0.0F;
        float force_n = 0.0F;
    };
    /// Rising in both, with straight lines between. Past the last, the body can be crushed no further.
    std::array<Knot, 14> knots{};
    /// The energy that a new contact stores without denting, and can give back as a rebound.
    float elastic_j = 0.0F;

    /// Infinite where the body can be crushed no further.
    [[nodiscard]] float force_n(float depth_m) const;
};

/// Two bodies that crush each other: they feel the same force, and their depths add up.
Resistance in_series(const Resistance& first, const Resistance& second);

/// The fraction of `energy_j` that `own` takes, when two bodies that have gone `depth_m` into each other crush further.
float energy_share(const Resistance& own, const Resistance& other, float energy_j, float depth_m = 0.0F);

} // namespace crushform
