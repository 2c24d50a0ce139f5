// Damage storage: the pool of lattices, and saving and loading them.

#include "core/saving/damage_file.hpp"
#include "core/world/state.hpp"

#include <utility>

namespace crushform {

using namespace detail;

namespace {

void grow_pool(WorldState& state) {
    state.free_storage.push_back(static_cast<int>(state.pool.size()));
    state.pool.emplace_back(state.memory);
    state.owners.emplace_back();
}

} // namespace

Lattice& WorldState::open_lattice(BodyId id) {
    Body& own = body(id);
    if (own.storage == no_storage) {
        if (free_storage.empty()) {
            grow_pool(*this);
        }
        own.storage = free_storage.back();
        free_storage.pop_back();
        pool[own.storage].reset(own.rig->tables().grid);
    }
    return pool[own.storage];
}

void WorldState::settle_lattice(BodyId id, const NodeRange& changed) {
    Body& own = body(id);
    const Lattice& dents = pool[own.storage];
    if (!changed.empty()) {
        colliders.mark_dented(id);
    }
    if (dents.is_undamaged()) {
        release_lattice(own);
    } else if (!owners[own.storage]) {
        owners[own.storage] = id;
        atlas.add(own.storage, id, own.slot_priority, dents.grid(), pending.slots_changed);
    } else {
        atlas.mark_changed(own.storage, changed);
    }
}

void WorldState::release_lattice(Body& body) {
    if (body.storage == no_storage) {
        return;
    }
    if (std::exchange(owners[body.storage], {})) {
        atlas.remove(body.storage, pending.slots_changed);
    }
    free_storage.push_back(std::exchange(body.storage, no_storage));
}

void World::reserve(int dented_bodies) {
    WorldState& state = *state_;
    state.require(dented_bodies >= 0, "a negative number of bodies cannot be reserved");
    while (std::cmp_less(state.pool.size(), dented_bodies)) {
        grow_pool(state);
    }
    state.free_storage.reserve(state.pool.size());
    const AtlasSettings& atlas = state.settings.values().atlas;
    for (Lattice& lattice : state.pool) {
        lattice.reserve(atlas.slot_height, atlas.slot_width);
    }
    state.atlas.reserve(dented_bodies);
    state.contacts.reserve(8 * dented_bodies);
    state.pending.reserve(dented_bodies);
    state.published.reserve(dented_bodies);
}

std::vector<std::byte> World::save(BodyId body) const {
    const Body& own = state_->body(body);
    return write_damage(*own.rig, state_->lattice(own));
}

Status World::load(BodyId body, std::span<const std::byte> bytes) {
    WorldState& state = *state_;
    Body& own = state.body(body);
    Lattice loaded{state.memory};
    loaded.reset(own.rig->tables().grid);
    if (Status status = read_damage(bytes, *own.rig, state.press, loaded); !status) {
        return status;
    }
    state.contacts.drop_pending(body);
    own.latest_damage_s = state.time_s;
    state.open_lattice(body).copy_from(loaded);
    state.settle_lattice(body, loaded.grid().all());
    return {};
}

} // namespace crushform
