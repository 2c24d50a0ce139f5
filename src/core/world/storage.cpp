// Damage storage: the pool of lattices, and saving and loading them.

#include "core/parts/shape.hpp"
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

int take_storage(WorldState& state) {
    if (state.free_storage.empty()) {
        grow_pool(state);
    }
    const int storage = state.free_storage.back();
    state.free_storage.pop_back();
    return storage;
}

} // namespace

Lattice& WorldState::open_lattice(BodyId id) {
    Body& own = body(id);
    if (own.storage == no_storage) {
        own.storage = take_storage(*this);
        pool[own.storage].reset(own.rig->tables().grid);
    }
    return pool[own.storage];
}

void WorldState::settle_lattice(BodyId id, const NodeRange& changed) {
    Body& own = body(id);
    const Lattice& dents = pool[own.storage];
    if (!changed.empty()) {
        colliders.mark_dented(id);
        for (Part& part : own.items.parts) {
            part.hull_is_stale = part.hull_is_stale || !part.has_fallen();
        }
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

void WorldState::keep_dents(BodyId id, Part& part, const Lattice& dents) {
    // Growing the pool would move a lattice of its own.
    const bool is_bodys = &dents == lattice(body(id));
    part.storage = take_storage(*this);
    Lattice& copy = pool[part.storage];
    copy.reset(body(id).rig->tables().grid);
    copy.copy_from(is_bodys ? *lattice(body(id)) : dents);
    // A fallen part never takes a slot from a body.
    atlas.add(part.storage, id, std::numeric_limits<int>::min(), copy.grid(), pending.slots_changed);
}

void WorldState::release_dents(Part& part) {
    if (part.storage != no_storage) {
        atlas.remove(part.storage, pending.slots_changed);
        free_storage.push_back(std::exchange(part.storage, no_storage));
    }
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
    return write_damage(*own.rig, state_->lattice(own), own.items, state_->pool);
}

Status World::load(BodyId body, std::span<const std::byte> bytes) {
    WorldState& state = *state_;
    Body& own = state.body(body);
    Result<SavedDamage> saved = read_damage(bytes, *own.rig, state.press, state.memory);
    if (!saved) {
        return saved.error();
    }
    state.contacts.drop_pending(body);
    own.dented_in_frame = own.awaits_test = false;
    state.note_damage(body);
    state.open_lattice(body).copy_from(saved->lattice);
    state.settle_lattice(body, saved->lattice.grid().all());

    const RigDef& rig = own.rig->def();
    for (int i = 0; i < std::ssize(rig.parts); ++i) {
        state.reattach(body, i);
    }
    own.items = std::move(saved->items);
    for (const auto& [part, dents] : saved->fallen) {
        state.keep_dents(body, own.items.parts[part], dents);
    }
    for (int i = 0; i < std::ssize(rig.parts); ++i) {
        if (Part& part = own.items.parts[i]; part.is_loose()) {
            part.frame = dented_frame(rig.parts[i], part.hangs_from_latch, state.dents_on(own, i));
            state.refresh_hull(body, i);
            state.wake_parts(body);
            state.pending.note_slots(body);
        }
    }
    return {};
}

} // namespace crushform
