#include "jolt/hard_stops.hpp"

#include "jolt/patch_search.hpp"

namespace crushform::jolt::detail {
namespace {

/// A slower contact dissipates next to nothing, so Jolt's own point will do for it.
constexpr float still_mps = 0.1F;
/// A deeper first contact was seen late, and is looked for again from a step earlier.
constexpr float late_m = 0.05F;
/// Points within this of the nearest stop together.
constexpr float flush_m = 0.02F;
/// Bodies that are farther apart than this, and not closing, bear no load.
constexpr float leaning_m = 0.005F;
/// No less than the share of friction's work that the world counts toward a dent.
constexpr float friction_share = 0.05F;
/// Whether a contact is too weak to dent, even if a few like it add up, so that its shape need not be measured.
bool is_faint(const World& world, const Patch& patch, const Losses& losses, float dt_s) {
    const float strength_w = (losses.crush_j + friction_share * losses.friction_j) / dt_s;
    return std::ranges::all_of(patch.movers, [&](const Mover* mover) {
        return mover->chassis == nullptr || 3 * strength_w < world.profile(mover->chassis->id()).threshold_w;
    });
}

/// A body's velocity before the step, when the step's gravity had not yet been added.
Twist velocity_before(const Mover& mover, const JPH::PhysicsSystem& physics, float dt_s) {
    if (mover.chassis != nullptr) {
        return mover.chassis->velocity_before_step;
    }
    const JPH::BodyInterface& bodies = physics.GetBodyInterfaceNoLock();
    const bool fell = mover.inverse_mass > 0 && mover.velocity.linear != JPH::Vec3::sZero();
    return {mover.velocity.linear - physics.GetGravity() * (fell ? bodies.GetGravityFactor(mover.id) * dt_s : 0.0F),
            mover.velocity.angular};
}

void add_patches(const Touch& touch, Mover& first, Mover& second, float dt_s, std::vector<Patch>& patches) {
    Patch jolts{.movers = {&first, &second},
                .normal = touch.normal,
                .friction = touch.friction,
                .rotations = {first.rotation, second.rotation},
                .collider_arms = touch.arms};
    jolts.points.push_back({.arms = touch.arms});
    std::vector<Patch> found;
    if (jolts.relative_velocity(jolts.points[0]).Length() > still_mps) {
        found = find_patches(first, second,
                             {.from_s = touch.depth_m > late_m ? -dt_s : 0.0F,
                              .to_s = dt_s,
                              .finds_rest = true,
                              .follows_dents = false,
                              .friction = [&](const JPH::CollideShapeResult&) { return touch.friction; }});
    }
    if (found.empty()) {
        found.push_back(jolts);
    }
    for (Patch& patch : found) {
        // Jolt holds the colliders apart, not the dented bodies.
        const float reach_m = std::max(patch.least(&PatchPoint::collider_gap_m), 0.0F) + flush_m;
        const bool is_touched = &patch == &found.front();
        for (PatchPoint& point : patch.points) {
            point.allowed_mps = std::max(point.collider_gap_m - (is_touched ? reach_m : flush_m), 0.0F) / dt_s;
        }
        patches.push_back(patch);
    }
}

} // namespace

void record_hard_stops(World& world, const JPH::PhysicsSystem& physics, std::map<BodyPair, Touch>& touches, float dt_s,
                       int collision_steps, Ledger& ledger) {
    std::map<JPH::BodyID, Mover> movers;
    const auto mover_for = [&](const Mover& seen) -> Mover& {
        const auto [place, is_new] = movers.try_emplace(seen.id, seen);
        place->second.velocity = is_new ? velocity_before(seen, physics, dt_s) : place->second.velocity;
        return place->second;
    };
    std::vector<Patch> patches;
    for (const auto& [pair, touch] : touches) {
        add_patches(touch, mover_for(touch.movers[0]), mover_for(touch.movers[1]), dt_s, patches);
    }
    std::vector<std::array<Twist, 2>> before;
    before.reserve(patches.size());
    for (const Patch& patch : patches) {
        before.push_back({patch.movers[0]->velocity, patch.movers[1]->velocity});
    }
    // A vehicle is pressed onto its roof by its weight, and along a wall by its tires. Friction needs those steady
    // forces, and crush must not count them.
    for (auto& [id, mover] : movers) {
        if (mover.chassis != nullptr && mover.inverse_mass > 0) {
            mover.velocity.linear += physics.GetGravity() * dt_s;
            if (const Wheels* wheels = mover.chassis->wheels()) {
                mover.velocity = mover.velocity + wheels->push_on(mover) * static_cast<float>(collision_steps);
            }
        }
    }
    stop_rigidly(patches);

    for (auto& [id, mover] : movers) {
        physics.GetBodyInterfaceNoLock().GetLinearAndAngularVelocity(id, mover.velocity.linear, mover.velocity.angular);
    }
    for (std::size_t i = 0; i < patches.size(); ++i) {
        const Patch& patch = patches[i];
        const Load load{patch};
        const JPH::Vec3 from = before[i][0].at(load.center.arms[0]) - before[i][1].at(load.center.arms[1]);
        const JPH::Vec3 to = patch.relative_velocity(load.center);
        // The load is that of a full stop. Jolt may have made only part of one, if the bodies were still apart.
        const float closing_mps = from.Dot(patch.normal);
        const float leaning = patch.least(&PatchPoint::collider_gap_m) < still_mps * dt_s + leaning_m ? 1.0F : 0.0F;
        const float stopped =
            closing_mps > still_mps ? JPH::Clamp(1.0F - to.Dot(patch.normal) / closing_mps, 0.0F, 1.0F) : leaning;
        Load real = load;
        real.normal_ns *= stopped;
        real.friction_ns *= stopped;
        const Outcome outcome{
            .losses = losses_of(real, patch.normal, from,
                                from * (1.0F - stopped) + (to - patch.normal * to.Dot(patch.normal)) * stopped),
            .speed_mps = from.Length(),
            .impulse_ns = patch.normal * real.normal_ns + real.friction_ns,
            .end_s = dt_s};

        ledger.record(
            patch, is_faint(world, patch, outcome.losses, dt_s) ? Faces::locate(patch) : Faces::measure(world, patch),
            outcome);
    }
}

} // namespace crushform::jolt::detail
