#include "core/world/state.hpp"

#include <cstdio>
#include <cstdlib>
#include <utility>

namespace crushform::detail {
namespace {

constexpr const char* stale_handle = "the handle names no body of this world; it may have been removed";

} // namespace

void EventLists::reserve(int bodies) {
    const int hits_between_steps = 16 * bodies;
    dents.reserve(hits_between_steps);
    changes.reserve(4 * hits_between_steps);
    repairs.reserve(bodies);
    parts.reserve(hits_between_steps);
    panes.reserve(hits_between_steps);
    lights.reserve(hits_between_steps);
    scrapes.reserve(hits_between_steps);
    tires.reserve(4 * bodies);
    dirt.reserve(bodies);
    slots_changed.reserve(4 * bodies);
}

void EventLists::clear() {
    dents.clear();
    repairs.clear();
    parts.clear();
    panes.clear();
    lights.clear();
    scrapes.clear();
    tires.clear();
    dirt.clear();
    slots_changed.clear();
    replaced.clear();
    changes.clear();
}

void EventLists::forget(BodyId body) {
    const auto is_its = [&](const auto& event) { return event.body == body; };
    std::erase_if(dents, is_its);
    std::erase_if(repairs, is_its);
    std::erase_if(parts, is_its);
    std::erase_if(panes, is_its);
    std::erase_if(lights, is_its);
    std::erase_if(scrapes, is_its);
    std::erase_if(tires, is_its);
    std::erase_if(dirt, is_its);
    std::erase_if(changes, is_its);
    std::erase(slots_changed, body);
    std::erase(replaced, body);
}

void EventLists::note_slots(BodyId body) {
    note_once(body, slots_changed);
}

WorldState::WorldState(Settings initial_settings, const WorldHooks& initial_hooks)
    : settings(std::move(initial_settings)), hooks(initial_hooks),
      memory(hooks.memory != nullptr ? hooks.memory : std::pmr::get_default_resource()), bodies(memory),
      free_bodies(memory), pool(memory), free_storage(memory), damaged(memory), busy(memory), sweeps(memory),
      touches(memory), soiled(memory), deflating(memory), alarms(memory), sprays(memory), sources(memory),
      viewpoints(memory), claims(memory), press(memory), contacts(memory), colliders(hooks, memory),
      atlas(settings.values().atlas, memory), pending(memory), published(memory) {}

void WorldState::require(bool holds, const char* message) const {
    if (holds) {
        return;
    }
    if (hooks.on_assert != nullptr) {
        hooks.on_assert(hooks.context, message);
    } else {
        std::fprintf(stderr, "crushform: %s\n", message);
    }
    std::abort();
}

bool WorldState::contains(BodyId id) const {
    return id.index < bodies.size() && bodies[id.index].generation == id.generation && bodies[id.index].rig != nullptr;
}

const Body& WorldState::body(BodyId id) const {
    require(contains(id), stale_handle);
    return bodies[id.index];
}

Body& WorldState::body(BodyId id) {
    return const_cast<Body&>(std::as_const(*this).body(id));
}

void WorldState::set_simulated(BodyId id, bool simulated) {
    Body& own = body(id);
    own.simulated = simulated;
    for (Part& part : own.items.parts) {
        part.guide = simulated ? nullptr : part.guide;
    }
}

const Layers* WorldState::layers(const Body& body) const {
    return body.storage != no_storage ? &pool[body.storage] : nullptr;
}

const Lattice* WorldState::lattice(const Body& body) const {
    return body.storage != no_storage ? pool[body.storage].lattice() : nullptr;
}

int WorldState::storage_of(const Body& body, int part) const {
    require(part >= -1 && part < std::ssize(body.items.parts), "the rig has no part of that index");
    const int carrier = body.items.fallen_carrier(body.rig->def(), part);
    return carrier >= 0 ? body.items.parts[carrier].storage : body.storage;
}

const Lattice* WorldState::dents_on(const Body& body, int part) const {
    const int storage = storage_of(body, part);
    return storage != no_storage ? pool[storage].lattice() : nullptr;
}

const BodyCollider& WorldState::collider(BodyId id) const {
    require(contains(id), stale_handle);
    return colliders.of(id);
}

} // namespace crushform::detail
