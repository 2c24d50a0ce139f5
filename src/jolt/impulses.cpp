#include "jolt/impulses.hpp"

namespace crushform::jolt::detail {
namespace {

/// Sweeps end once none changes a velocity by more than this.
constexpr float settled_mps = 0.002F;

/// `impulse` acts on the second body, and its opposite on the first.
void push(Patch& patch, const PatchPoint& point, JPH::Vec3Arg impulse) {
    for (int side = 0; side < 2; ++side) {
        if (Mover& mover = *patch.movers[side]; mover.moves()) {
            mover.velocity = mover.velocity + mover.response(side == 0 ? -impulse : impulse, point.arms[side]);
        }
    }
}

/// One over the effective mass, times the direction's length squared.
float mobility(const Patch& patch, const PatchPoint& point, JPH::Vec3Arg direction) {
    float sum = 1e-20F;
    for (int side = 0; side < 2; ++side) {
        const Mover& mover = *patch.movers[side];
        const JPH::Vec3 lever = point.arms[side].Cross(direction);
        sum += (direction * direction * mover.inverse_mass + lever * mover.inverse_inertia.Multiply3x3(lever))
                   .Dot(JPH::Vec3::sOne());
    }
    return sum;
}

/// Returns how much it changed the point's velocity.
float relax(Patch& patch, PatchPoint& point) {
    const float excess_mps = patch.closing_mps(point) - point.allowed_mps;
    if (excess_mps <= 0 && point.normal_ns <= 0) {
        return 0.0F;
    }
    if (point.mobility <= 0) {
        point.mobility = mobility(patch, point, patch.normal) + 1e-12F;
    }
    const float normal_ns = std::max(point.normal_ns + excess_mps / point.mobility, 0.0F);
    float changed_ns = std::abs(normal_ns - point.normal_ns);
    push(patch, point, patch.normal * (normal_ns - point.normal_ns));
    point.normal_ns = normal_ns;
    if (patch.friction <= 0) {
        return changed_ns * point.mobility;
    }

    const JPH::Vec3 velocity = patch.relative_velocity(point);
    const JPH::Vec3 slip = velocity - patch.normal * velocity.Dot(patch.normal);
    JPH::Vec3 friction_ns =
        point.friction_ns + slip * (slip.LengthSq() / (mobility(patch, point, slip) + 1e-12F * slip.LengthSq()));
    const float most_ns = patch.friction * normal_ns;
    if (friction_ns.LengthSq() > most_ns * most_ns) {
        friction_ns *= most_ns / friction_ns.Length();
    }
    changed_ns += (friction_ns - point.friction_ns).Length();
    push(patch, point, friction_ns - point.friction_ns);
    point.friction_ns = friction_ns;
    return changed_ns * point.mobility;
}

} // namespace

void stop_rigidly(std::span<Patch* const> patches, int most_sweeps) {
    for (Patch* patch : patches) {
        for (PatchPoint& point : patch->points) {
            point.normal_ns = 0.0F;
            point.friction_ns = JPH::Vec3::sZero();
        }
    }
    float changed_mps = FLT_MAX;
    for (int sweep = 0; sweep < most_sweeps && changed_mps > settled_mps; ++sweep) {
        changed_mps = 0.0F;
        for (Patch* patch : patches) {
            for (PatchPoint& point : patch->points) {
                changed_mps = std::max(changed_mps, relax(*patch, point));
            }
        }
    }
}

void keep_fraction(Patch& patch, float fraction) {
    for (PatchPoint& point : patch.points) {
        push(patch, point, (patch.normal * point.normal_ns + point.friction_ns) * (fraction - 1.0F));
        point.normal_ns *= fraction;
        point.friction_ns *= fraction;
    }
}

Load::Load(const Patch& patch) : center(patch.points[0]) {
    std::array moments{JPH::Vec3::sZero(), JPH::Vec3::sZero()};
    for (const PatchPoint& point : patch.points) {
        normal_ns += point.normal_ns;
        friction_ns += point.friction_ns;
        moments = {moments[0] + point.arms[0] * point.normal_ns, moments[1] + point.arms[1] * point.normal_ns};
    }
    if (normal_ns > 0) {
        center.arms = {moments[0] / normal_ns, moments[1] / normal_ns};
    }
}

Losses losses_of(const Load& load, JPH::Vec3Arg normal, JPH::Vec3Arg before, JPH::Vec3Arg after) {
    const float from_mps = before.Dot(normal);
    const float to_mps = after.Dot(normal);
    // Of an impulse that ends in a rebound, only the part that reached the standstill crushed anything.
    const float crushing = to_mps < 0 && from_mps > 0 ? from_mps / (from_mps - to_mps) : 1.0F;
    const JPH::Vec3 mean = (before + after) / 2;
    const float friction_j = std::max(load.friction_ns.Dot(mean), 0.0F);
    return {.crush_j = from_mps > 0 ? crushing * load.normal_ns * (from_mps + std::max(to_mps, 0.0F)) / 2 : 0.0F,
            .friction_j = friction_j,
            .weighted_slide = (mean - normal * mean.Dot(normal)) * friction_j};
}

} // namespace crushform::jolt::detail
