// What a physics engine reads from a world.

#include "core/colliders/deviation.hpp"
#include "core/colliders/inverse.hpp"
#include "core/world/state.hpp"

namespace crushform {

using namespace detail;

std::vector<int> WorldState::torn_parts(BodyId id) const {
    const Body& own = body(id);
    const RigDef& rig = own.rig->def();
    std::vector<int> torn;
    for (int part = 0; part < std::ssize(rig.parts); ++part) {
        const bool is_torn = own.items.parts[part].phase == Phase::held || own.items.fallen_carrier(rig, part) >= 0;
        if (is_torn && *rig.parts[part].thickness_m > 0) {
            torn.push_back(part);
        }
    }
    return torn;
}

std::span<const BodyId> World::update_colliders() {
    const ProfilerZone zone{state_->hooks, "crushform colliders"};
    return state_->colliders.update(state_->time_s, state_->settings.values().collision, *state_);
}

Collider World::collider(BodyId body) const {
    return state_->collider(body).present();
}

bool World::collider_deforms(BodyId body) const {
    return state_->collider(body).deforms;
}

int World::collider_builds(BodyId body) const {
    return state_->collider(body).builds;
}

Vec3 World::collider_lag(BodyId body, const Vec3& point) const {
    const BodyCollider& own = state_->collider(body);
    if (own.changes == own.present_changes) {
        return Vec3{0.0F};
    }
    const Lattice* built = own.built_from();
    const Lattice* present = state_->dents_of(body);
    const Vec3 rest = built != nullptr ? find_rest_point(*built, point) : point;
    const auto moved = [&](const Lattice* lattice) { return lattice != nullptr ? lattice->sample(rest) : Vec3{0.0F}; };
    return moved(present) - moved(built);
}

float World::collider_error_m(BodyId body) const {
    const BodyCollider& own = state_->collider(body);
    const Lattice* dents = state_->dents_of(body);
    const bool is_authored = own.present().authored;
    if (own.shape->solids.empty() || (is_authored && dents == nullptr)) {
        return 0.0F;
    }
    // Readers may be on several threads, so this does not use the world's memory.
    Lattice undamaged{std::pmr::new_delete_resource()};
    undamaged.reset(own.shape->grid());
    const Lattice& lattice = dents != nullptr ? *dents : undamaged;
    if (is_authored) {
        return measure_deviation_m(*own.shape, lattice, own.shape->authored);
    }
    const Rebuilder::Version& present = own.rebuilder->present();
    return present.recessed
               ? measure_deviation_m(present.recessed->unfold(*own.shape), lattice, present.splitting.pieces)
               : measure_deviation_m(*own.shape, lattice, present.splitting.pieces);
}

} // namespace crushform
