#pragma once

#include "jolt/patch.hpp"

#include <span>

namespace crushform::jolt::detail {

/// Pushes the movers, by sequential impulses with friction, until no point closes faster than it is allowed to.
/// The impulses are left in the points.
void stop_rigidly(std::span<Patch* const> patches, int most_sweeps = 40);
inline void stop_rigidly(Patch& patch) {
    stop_rigidly(std::array{&patch});
}

/// Takes back all but `fraction` of a patch's impulses.
void keep_fraction(Patch& patch, float fraction);

/// The sum of a patch's impulses, and the point at which they act.
struct Load {
    explicit Load(const Patch& patch);

    float normal_ns = 0.0F;
    /// On the second body.
    JPH::Vec3 friction_ns = JPH::Vec3::sZero();
    /// The nearest point, if there is no impulse.
    PatchPoint center;
};

/// What a load dissipated, from the relative velocity at its center before and after.
struct Losses {
    /// The drop in ½μv² along the normal, as far as a standstill.
    float crush_j = 0.0F;
    float friction_j = 0.0F;
    /// How the first body slid over the second, times the work of friction, so that a sum gives a weighted mean.
    JPH::Vec3 weighted_slide = JPH::Vec3::sZero();

    Losses operator+(const Losses& other) const {
        return {crush_j + other.crush_j, friction_j + other.friction_j, weighted_slide + other.weighted_slide};
    }
    [[nodiscard]] JPH::Vec3 slide_mps() const {
        return friction_j > 0 ? weighted_slide / friction_j : JPH::Vec3::sZero();
    }
};
Losses losses_of(const Load& load, JPH::Vec3Arg normal, JPH::Vec3Arg before, JPH::Vec3Arg after);

} // namespace crushform::jolt::detail
