// When bodies are ranked for culling, and what follows from it.

#include "core/math/quantize.hpp"
#include "core/world/state.hpp"

#include <utility>

namespace crushform {

using namespace detail;

namespace {

constexpr float ranking_interval_s = 0.25F;
/// A paused game's camera still moves, so each of its steps counts as this long.
constexpr float paused_step_s = 1.0F / 60;

/// A body with nothing to show takes no place from one that has.
bool has_damage_to_show(const WorldState& state, const Body& body) {
    const auto shows = [&](int storage) {
        return storage != no_storage && (state.pool[storage].is_dented || !state.pool[storage].scratches.empty());
    };
    return shows(body.storage) || std::ranges::any_of(body.items.parts, shows, &Part::storage);
}

/// `competes` takes a body.
template <typename Competes>
void rank(WorldState& state, bool Culled::* look, float distance_cm, int max_bodies, Competes competes) {
    const auto set = [&](BodyId id, bool is_culled) {
        if (std::exchange(state.body(id).culled.*look, is_culled) != is_culled) {
            state.show(id);
            state.wake_dirt(id);
        }
    };
    const bool is_limited = !state.viewpoints.empty() && (distance_cm > 0 || max_bodies > 0);
    state.claims.clear();
    state.for_each_body([&](BodyId id, const Body& body) {
        if (!is_limited || !competes(body)) {
            set(id, false);
            return;
        }
        const Bounds& bounds = body.rig->bounds();
        state.claims.push_back(make_claim(id.index, body.culled.*look, body.motion.pose.apply(bounds.center()),
                                          glm::length(bounds.size()) / 2, state.viewpoints));
    });
    decide(state.claims, distance_cm, max_bodies);
    // Those that leave go first, so that their slots are free for those that come.
    for (const bool is_culled : {true, false}) {
        for (const Claim& claim : state.claims) {
            if (claim.is_culled == is_culled) {
                set({claim.body, state.bodies[claim.body].generation}, is_culled);
            }
        }
    }
}

} // namespace

void WorldState::step_culling(float dt_s) {
    until_ranking_s -= dt_s > 0 ? dt_s : paused_step_s;

    const CullingSettings& limits = settings.values().culling;
    const bool culls = !viewpoints.empty() && limits_anything(limits);
    if (until_ranking_s > 0 || (!culls && !has_culled)) {
        return;
    }
    const ProfilerZone zone{hooks, "crushform culling"};
    rank(*this, &Culled::dents, limits.dents_distance_cm, limits.dents_max_bodies,
         [&](const Body& own) { return has_damage_to_show(*this, own); });
    rank(*this, &Culled::dirt, limits.dirt_distance_cm, limits.dirt_max_bodies, [](const Body&) { return true; });
    has_culled = culls;
    until_ranking_s = ranking_interval_s;
}

void World::set_viewpoints(std::span<const Viewpoint> viewpoints) {
    const std::size_t before = state_->viewpoints.size();
    state_->viewpoints.clear();
    std::ranges::copy_if(viewpoints, std::back_inserter(state_->viewpoints), is_finite, &Viewpoint::position);
    if (state_->viewpoints.size() != before) {
        state_->rank_soon();
    }
}

Culled World::culled(BodyId body) const {
    return state_->body(body).culled;
}

} // namespace crushform
