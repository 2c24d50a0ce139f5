// Every way of damaging or repairing a body ends in WorldState::apply.

#include "core/dents/wreck.hpp"
#include "core/world/state.hpp"

namespace crushform {

using namespace detail;

namespace {

Hit as_hit(const Change& change) {
    return std::get<Hit>(*decode(change));
}

bool apply_hit(WorldState& state, BodyId id, const Hit& hit, const Cause& cause) {
    const ProfilerZone zone{state.hooks, "crushform dent"};
    Body& body = state.body(id);
    const Dent dent = state.press.dent(hit, body.rig->tables(), body.profile, state.open_lattice(id));
    state.settle_lattice(id, dent.changed);
    if (dent.changed.empty()) {
        return false;
    }
    body.latest_damage_s = state.time_s;
    state.pending.dents.push_back({.body = id,
                                   .cause = cause,
                                   .zone = dent.zone,
                                   .point = dent.point,
                                   .direction = hit.impact.direction,
                                   .energy_j = hit.impact.energy_j,
                                   .depth_m = dent.depth_m});
    return true;
}

bool apply_repair(WorldState& state, BodyId id, const Repair& repair) {
    const ProfilerZone zone{state.hooks, "crushform repair"};
    state.contacts.drop_pending(id);
    if (state.body(id).storage == no_storage) {
        return false;
    }
    const NodeRange changed = state.press.repair(repair, state.open_lattice(id));
    state.settle_lattice(id, changed);
    if (changed.empty()) {
        return false;
    }
    state.pending.repairs.push_back({id});
    return true;
}

/// Applies a change that was made here, and so is well formed.
void apply_own(WorldState& state, BodyId id, const Change& change, const Cause& cause = {}) {
    state.require(static_cast<bool>(state.apply(id, change, cause)), "a change did not survive its own encoding");
}

} // namespace

Status WorldState::apply(BodyId id, const Change& change, const Cause& cause) {
    const Result<ChangeValue> value = decode(change);
    if (!value) {
        return value.error();
    }
    const Hit* hit = std::get_if<Hit>(&*value);
    if (hit != nullptr ? apply_hit(*this, id, *hit, cause) : apply_repair(*this, id, std::get<Repair>(*value))) {
        pending.changes.push_back({id, change});
    }
    return {};
}

std::optional<Change> WorldState::admit(const Body& body, Impact impact) const {
    if (!body.controls.dents || body.controls.multiplier <= 0 || !is_usable(impact)) {
        return std::nullopt;
    }
    impact.energy_j *= body.controls.multiplier;
    return encode_hit(impact, body.controls.max_crush_m);
}

float WorldState::threshold_w(BodyId id) const {
    return body(id).profile.threshold_w;
}

float WorldState::elastic_energy_j(BodyId id, const Impact& impact) {
    const Body& own = body(id);
    return press.elastic_energy_j(as_hit(encode_hit(impact, std::nullopt)), own.rig->tables(), own.profile,
                                  lattice(own));
}

void WorldState::strike(BodyId id, const Impact& impact, const Cause& cause) {
    if (const auto change = admit(body(id), impact)) {
        apply_own(*this, id, *change, cause);
    }
}

void WorldState::repair_overdue_bodies() {
    const float after_s = settings.values().repair.auto_after_s;
    if (after_s <= 0) {
        return;
    }
    for (const BodyId id : owners) {
        if (id && time_s - body(id).latest_damage_s >= after_s) {
            apply_own(*this, id, encode_repair({}));
        }
    }
}

void World::dent(BodyId body, const Impact& impact, std::uint64_t tag) {
    state_->strike(body, impact, {.kind = CauseKind::game, .tag = tag});
}

void World::wreck(BodyId body, std::uint64_t seed, float severity) {
    WreckPlan plan{rig(body), seed, severity};
    while (const auto impact = plan.next()) {
        state_->strike(body, *impact, {.kind = CauseKind::wreck, .tag = seed});
    }
}

void World::repair(BodyId body, const Repair& repair) {
    apply_own(*state_, body, encode_repair(repair));
}

Status World::apply(BodyId body, const Change& change) {
    return state_->apply(body, change, {.kind = CauseKind::replay});
}

Resistance World::resistance(BodyId body, const Impact& impact) {
    const Body& own = state_->body(body);
    const auto change = state_->admit(own, impact);
    if (!change) {
        return {};
    }
    Resistance resistance =
        state_->press.resistance(as_hit(*change), own.rig->tables(), own.profile, state_->lattice(own));
    for (Resistance::Knot& knot : resistance.knots) {
        knot.force_n /= own.controls.multiplier;
    }
    return resistance;
}

} // namespace crushform
