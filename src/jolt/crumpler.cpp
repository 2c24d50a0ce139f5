#include "jolt/crumpler.hpp"

#include "jolt/pair_filter.hpp"

#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>

namespace crushform::jolt::detail {
namespace {

/// A step is cut into parts so short that no patch closes by more than this in one.
constexpr float substep_travel_m = 0.01F;
constexpr int most_substeps = 256;
/// Jolt takes a pair back once their colliders overlap no more than this, which it lets be.
constexpr float handover_m = 0.02F;
/// Longer than the world gathers steps into a hit.
constexpr float catch_up_s = 0.04F;
/// A collision in the last step must not pass for a steady force.
constexpr float most_drift_mps2 = 30.0F;
constexpr float most_drift_radps2 = 30.0F;

JPH::Vec3 limited(JPH::Vec3Arg vector, float length) {
    return vector.LengthSq() > length * length ? vector.Normalized() * length : vector;
}

JPH::AABox swept_bounds(const JPH::Body& body, float dt_s) {
    JPH::AABox bounds = body.GetWorldSpaceBounds();
    JPH::AABox later = bounds;
    later.Translate(body.GetLinearVelocity() * dt_s);
    const float turning_m = body.GetAngularVelocity().Length() * bounds.GetExtent().Length() * dt_s;
    bounds.Encapsulate(later);
    bounds.ExpandBy(JPH::Vec3::sReplicate(handover_m + turning_m));
    return bounds;
}

BodyPair pair_of(const Patch& patch) {
    return detail::pair_of(patch.movers[0]->id, patch.movers[1]->id);
}

} // namespace

Crumpler::Crumpler(World& world, JPH::PhysicsSystem& physics, const Fleet& fleet, Listener& listener)
    : world_(world), physics_(physics), fleet_(fleet), listener_(listener) {}

std::set<std::pair<JPH::BodyID, JPH::BodyID>> Crumpler::candidates(float dt_s) const {
    std::set<std::pair<JPH::BodyID, JPH::BodyID>> pairs;
    const auto add = [&](JPH::BodyID one, JPH::BodyID another) {
        const auto [low, high] = detail::pair_of(one, another);
        pairs.insert(fleet_.find(low) != nullptr ? std::pair{low, high} : std::pair{high, low});
    };
    for (const auto& [pair, hold] : holds_) {
        add(pair.first, pair.second);
    }
    std::vector<std::pair<JPH::BodyID, JPH::AABox>> sweeps;
    for (const auto& [id, chassis] : fleet_.vehicles) {
        const JPH::Body& body = *chassis->body();
        if (!chassis->crumples() || !body.IsInBroadPhase()) {
            continue;
        }
        // The broad phase knows where bodies are, not where they are going, so two vehicles are also tried directly.
        const JPH::AABox sweep = swept_bounds(body, dt_s);
        for (const auto& [other, other_sweep] : sweeps) {
            if (sweep.Overlaps(other_sweep)) {
                add(id, other);
            }
        }
        sweeps.emplace_back(id, sweep);
        if (body.IsActive()) {
            JPH::AllHitCollisionCollector<JPH::CollideShapeBodyCollector> near;
            physics_.GetBroadPhaseQuery().CollideAABox(sweep, near,
                                                       physics_.GetDefaultBroadPhaseLayerFilter(body.GetObjectLayer()));
            for (const JPH::BodyID other : near.mHits) {
                if (fleet_.find(other) == nullptr && !fleet_.parts.contains(other)) {
                    add(id, other);
                }
            }
        }
    }
    return pairs;
}

std::vector<Patch> Crumpler::search(const JPH::Body& first, const JPH::Body& second, std::array<Mover, 2>& movers,
                                    const Hold* hold, float dt_s) const {
    const PairFilter filter{physics_, listener_, first, second};
    if (!filter.allows_pair()) {
        return {};
    }
    return find_patches(movers[0], movers[1],
                        {.to_s = dt_s,
                         .overlap = hold != nullptr ? std::optional{hold->overlap} : std::nullopt,
                         .finds_rest = hold != nullptr,
                         .shape_filter = &filter,
                         .friction = [&](const JPH::CollideShapeResult& result) { return filter.friction(result); }});
}

void Crumpler::examine(const JPH::Body& first, const JPH::Body& second, float dt_s) {
    const BodyPair pair = detail::pair_of(first.GetID(), second.GetID());
    const auto found = holds_.find(pair);
    const Hold* hold = found != holds_.end() ? &found->second : nullptr;
    std::array movers{Mover{first, fleet_.find(first.GetID())}, Mover{second, fleet_.find(second.GetID())}};
    std::vector<Patch> patches = search(first, second, movers, hold, dt_s);

    const bool is_unfinished =
        hold != nullptr && std::ranges::any_of(patches, [&](const Patch& patch) {
            return hold->calm_s < catch_up_s || patch.least(&PatchPoint::collider_gap_m) < -handover_m;
        });
    if (!is_unfinished &&
        std::ranges::none_of(patches, [&](const Patch& patch) { return is_worth_crumpling(world_, patch, dt_s); })) {
        holds_.erase(pair);
        return;
    }
    const Hold& kept = holds_.try_emplace(pair, Hold{.overlap = {patches.front().normal}}).first->second;
    for (Patch& patch : patches) {
        patch.movers = {&enlist(movers[0]), &enlist(movers[1])};
        crushes_.emplace_back(world_, patch, patch.normal == kept.overlap.normal ? kept.crash : CrashState{});
    }
}

Mover& Crumpler::enlist(const Mover& mover) {
    Twist drift;
    if (const auto known = drifts_.find(mover.id); known != drifts_.end()) {
        drift = known->second;
    } else if (mover.chassis != nullptr && !mover.chassis->stands_on_wheels() && mover.inverse_mass > 0) {
        drift.linear = physics_.GetGravity() * physics_.GetBodyInterfaceNoLock().GetGravityFactor(mover.id);
    }
    return courses_.try_emplace(mover.id, Course{mover, drift}).first->second.mover;
}

void Crumpler::simulate(float dt_s) {
    float fastest_mps = 0.0F;
    for (const Crush& crush : crushes_) {
        fastest_mps = std::max(fastest_mps, crush.fastest_closing_mps());
    }
    const int substeps =
        2 + static_cast<int>(std::min<float>(fastest_mps * dt_s / substep_travel_m + 120 * dt_s, most_substeps));
    const float span_s = dt_s / static_cast<float>(substeps);
    for (int substep = 0; substep < substeps; ++substep) {
        for (auto& [id, course] : courses_) {
            course.mover.velocity = course.mover.velocity + course.drift * span_s;
        }
        for (Crush& crush : crushes_) {
            crush.push(static_cast<float>(substep) * span_s, span_s);
        }
        for (Crush& crush : crushes_) {
            crush.advance(span_s);
        }
        for (auto& [id, course] : courses_) {
            course.travel = course.travel + course.mover.velocity * span_s;
        }
    }
}

/// Moves bodies out of each other without giving them any speed.
void Crumpler::ease_apart(float dt_s) {
    for (auto& [id, course] : courses_) {
        course.owed = std::exchange(course.mover.velocity, {});
    }
    for (Crush& crush : crushes_) {
        if (holds_.at(pair_of(crush.patch())).calm_s >= catch_up_s) {
            crush.ease_apart(dt_s);
        }
    }
    for (auto& [id, course] : courses_) {
        course.travel = course.travel + std::exchange(course.mover.velocity, course.owed) * dt_s;
    }
}

void Crumpler::update_holds(float dt_s) {
    // Of a pair's patches, the one that overlaps most is remembered.
    std::map<BodyPair, const Crush*> deepest;
    for (const Crush& crush : crushes_) {
        const Crush*& best = deepest[pair_of(crush.patch())];
        if (best == nullptr ||
            crush.patch().least(&PatchPoint::collider_gap_m) < best->patch().least(&PatchPoint::collider_gap_m)) {
            best = &crush;
        }
    }
    for (const auto& [pair, crush] : deepest) {
        Hold& hold = holds_.at(pair);
        hold.crash = crush->state();
        hold.overlap = {crush->patch().normal, std::max(-crush->patch().least(&PatchPoint::collider_gap_m), 0.0F),
                        hold.crash.yielding};
        hold.calm_s = crush->has_yielded() ? 0.0F : hold.calm_s + dt_s;
    }
}

std::set<BodyPair> Crumpler::before_step(float dt_s, int collision_steps, Ledger& ledger) {
    const JPH::BodyLockInterfaceNoLock& bodies = physics_.GetBodyLockInterfaceNoLock();
    for (const auto& [first_id, second_id] : candidates(dt_s)) {
        const JPH::Body* first = bodies.TryGetBody(first_id);
        const JPH::Body* second = bodies.TryGetBody(second_id);
        if (first != nullptr && second != nullptr) {
            examine(*first, *second, dt_s);
        } else {
            holds_.erase(detail::pair_of(first_id, second_id));
        }
    }
    simulate(dt_s);
    update_holds(dt_s);
    ease_apart(dt_s);
    for (Crush& crush : crushes_) {
        crush.record(ledger);
    }
    crushes_.clear();

    // Jolt adds the drift a collision step at a time, and moves the body after each.
    const float drifted_s = dt_s * static_cast<float>(collision_steps + 1) / static_cast<float>(2 * collision_steps);
    std::erase_if(courses_, [](const auto& entry) { return entry.second.mover.inverse_mass == 0; });
    for (auto& [id, course] : courses_) {
        const Twist mean = course.travel * (1.0F / dt_s) - course.drift * drifted_s;
        physics_.GetBodyInterfaceNoLock().SetLinearAndAngularVelocity(id, mean.linear, mean.angular);
        physics_.GetBodyInterfaceNoLock().ActivateBody(id);
        course.given = velocity_of(*bodies.TryGetBody(id));
        course.owed = course.mover.velocity - course.drift * dt_s - course.given;
    }
    std::set<BodyPair> held;
    for (const auto& [pair, hold] : holds_) {
        held.insert(pair);
    }
    return held;
}

void Crumpler::after_step(float dt_s) {
    drifts_.clear();
    for (const auto& [id, course] : courses_) {
        if (const JPH::Body* body = physics_.GetBodyLockInterfaceNoLock().TryGetBody(id)) {
            const Twist drift = (velocity_of(*body) - course.given) * (1.0F / dt_s);
            drifts_[id] = {limited(drift.linear, most_drift_mps2), limited(drift.angular, most_drift_radps2)};
            const Twist velocity = velocity_of(*body) + course.owed;
            physics_.GetBodyInterfaceNoLock().SetLinearAndAngularVelocity(id, velocity.linear, velocity.angular);
        }
    }
    courses_.clear();
}

void Crumpler::forget(JPH::BodyID body) {
    std::erase_if(holds_, [&](const auto& entry) { return entry.first.first == body || entry.first.second == body; });
}

} // namespace crushform::jolt::detail
