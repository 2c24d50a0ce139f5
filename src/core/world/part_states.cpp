// How a part passes from one state to the next, and what game code can ask of it.

#include "core/math/pose.hpp"
#include "core/parts/rules.hpp"
#include "core/parts/shape.hpp"
#include "core/world/state.hpp"

#include <glm/trigonometric.hpp>

namespace crushform {

using namespace detail;

namespace {

bool can_follow(const PartChange& change, Phase phase) {
    const bool latches = phase == Phase::swinging && change.phase == Phase::attached;
    const bool is_driven =
        phase == Phase::swinging && change.phase == Phase::swinging && (change.opens || change.closes);
    return latches || is_driven ||
           (!change.closes && change.phase > phase && (change.phase != Phase::gone || phase == Phase::detached));
}

void come_loose(WorldState& state, Body& body, const PartChange& change) {
    Part& part = body.items.parts[change.part];
    const LoosePartSettings& settings = state.settings.values().loose_parts;
    if (part.phase == Phase::attached) {
        part.hangs_from_latch = change.hangs_from_latch;
        part.frame = dented_frame(body.rig->def().parts[change.part], part.hangs_from_latch, state.lattice(body));
        part.hinge = Hinge::from(settings);
        part.hinge.speed_radps = change.phase == Phase::swinging ? glm::radians(settings.swing_kick_deg_s) : 0.0F;
    }
    part.hinge.drive = change.opens ? Hinge::Drive::opening : change.closes ? Hinge::Drive::closing : part.hinge.drive;
}

void fall(WorldState& state, BodyId id, int index) {
    Body& body = state.body(id);
    const RigDef& rig = body.rig->def();
    Part& part = body.items.parts[index];
    const HingeFrame frame = part.frame.moved_by(body.items.swing(rig, rig.parts[index].parent));
    part.fallen = launch(part, rig.parts[index], body.items.swing(rig, index), frame, body.motion);
    part.age_s = 0.0F;
    state.refresh_hull(id, index);
    state.keep_dents(id, part);
    state.pending.note_slots(id);
}

void ask(WorldState& state, BodyId id, int part, Phase phase, bool opens = false) {
    if (state.items(id, part, &RigDef::parts).parts[part].has_fallen()) {
        return;
    }
    const Body& body = state.body(id);
    const bool hangs_from_latch =
        MountCrush{body.rig->def().parts[part], body.profile, state.lattice(body)}.hangs_from_latch;
    state.apply_own(
        id, encode(PartChange{.part = part, .phase = phase, .hangs_from_latch = hangs_from_latch, .opens = opens}));
}

} // namespace

void WorldState::announce(BodyId id, const PartChange& change, const Cause& cause) {
    const Body& own = body(id);
    const RigDef& rig = own.rig->def();
    const Vec3 middle = dented(dents_on(own, change.part), rig.parts[change.part].bounds.center());
    pending.parts.push_back({id, change.part, Part{.phase = change.phase}.state(), change.reason, cause,
                             own.items.swing(rig, change.part).apply(middle), change.strength});
}

void WorldState::reattach(BodyId id, int index) {
    Part& part = body(id).items.parts[index];
    if (part.has_fallen()) {
        pending.note_slots(id);
    }
    release_dents(part);
    stir_parts(id);
    part = {};
    colliders.mark_parts_changed(id);
}

bool WorldState::apply_part_change(BodyId id, const PartChange& change, const Cause& cause) {
    Body& own = body(id);
    Part& part = own.items.parts[change.part];
    const int carrier = own.items.fallen_carrier(own.rig->def(), change.part);
    if (!can_follow(change, part.phase) || (carrier >= 0 && carrier != change.part)) {
        return false;
    }
    if (change.phase != part.phase && change.phase != Phase::held) {
        announce(id, change, cause);
    }
    if (change.phase == Phase::attached) {
        reattach(id, change.part);
        return true;
    }
    if (change.phase == Phase::gone) {
        release_dents(part);
        part.hull = {};
    } else {
        come_loose(*this, own, change);
        if (!change.opens && !change.closes) {
            note_damage(id);
        }
    }
    if (change.phase == Phase::held) {
        part.hinge = {};
        part.tear_strength = change.strength;
        part.was_swept = false;
    } else if (change.phase == Phase::detached) {
        fall(*this, id, change.part);
    }
    part.phase = change.phase;
    part.guide.reset();
    colliders.mark_parts_changed(id);
    wake_parts(id);
    return true;
}

PartStatus World::part(BodyId body, int part) const {
    const RigDef& rig = state_->body(body).rig->def();
    const Items& items = state_->items(body, part, &RigDef::parts);
    const Part& own = items.parts[part];
    PartStatus status{.state = own.state(),
                      .held = own.phase == Phase::held,
                      .pose = items.swing(rig, part),
                      .angle_rad = own.hinge.angle_rad,
                      .speed_radps = own.hinge.speed_radps};
    if (const int carrier = items.fallen_carrier(rig, part); carrier >= 0) {
        const Part& fallen = items.parts[carrier];
        const Vec3& gravity = state_->body(body).gravity_mps2;
        const Vec3 down = glm::length(gravity) > 1e-3F ? glm::normalize(gravity) : Vec3{0, -1, 0};
        status.fallen = true;
        status.visible = fallen.phase != Phase::gone;
        status.pose = compose(fallen.fallen.pose, status.pose);
        status.pose.position += down * sunk_m(fallen, down, state_->settings.values().loose_parts);
        status.speed_radps = 0.0F;
    }
    return status;
}

void World::loosen_part(BodyId body, int part) {
    ask(*state_, body, part, Phase::swinging);
}

void World::open_part(BodyId body, int part) {
    ask(*state_, body, part, Phase::swinging, true);
}

void World::close_part(BodyId body, int part) {
    if (state_->items(body, part, &RigDef::parts).parts[part].phase == Phase::swinging) {
        state_->apply_own(body, encode(PartChange{.part = part, .closes = true}));
    }
}

void World::tear_off_part(BodyId body, int part) {
    ask(*state_, body, part, Phase::detached);
}

} // namespace crushform
