// What games and renderers read from a world.

#include "core/dents/readings.hpp"

#include "core/world/state.hpp"

namespace crushform {

using namespace detail;

ZoneDamage World::damage(BodyId body, Zone zone) const {
    const Body& own = state_->body(body);
    const Lattice* lattice = state_->lattice(own);
    return lattice != nullptr ? read_zone(own.rig->tables(), own.profile, *lattice, zone) : ZoneDamage{};
}

Bounds World::deformed_bounds(BodyId body) const {
    const Body& own = state_->body(body);
    const Lattice* lattice = state_->lattice(own);
    return lattice != nullptr ? read_bounds(own.rig->tables(), *lattice) : own.rig->bounds();
}

std::uint64_t detail::hash_state(const Body& body, const Layers* layers) {
    return body.items.hash(hash_lattice(body.rig->tables().grid, layers != nullptr ? &layers->dents : nullptr)) ^
           (layers != nullptr ? layers->scratches.hash() : 0);
}

std::uint64_t World::state_hash(BodyId body) const {
    const Body& own = state_->body(body);
    return hash_state(own, state_->layers(own));
}

Vec3 World::deform_point(BodyId body, const Vec3& rest, int part) const {
    return dented(state_->dents_on(state_->body(body), part), rest);
}

void World::deform(BodyId body, std::span<Vec3> positions, std::span<Vec3> normals, int part) const {
    state_->require(normals.empty() || normals.size() == positions.size(),
                    "there must be one normal for each position, or none");
    const Lattice* lattice = state_->dents_on(state_->body(body), part);
    if (lattice == nullptr) {
        return;
    }
    for (std::size_t i = 0; i < normals.size(); ++i) {
        normals[i] = deform_normal(*lattice, positions[i], normals[i]);
    }
    for (Vec3& position : positions) {
        position += lattice->sample(position);
    }
}

std::span<const AtlasPatch> World::take_atlas_patches() {
    const ProfilerZone zone{state_->hooks, "crushform atlas"};

    return state_->atlas.take_patches(*state_->press.kernel, state_->pool);
}

void World::rebuild_atlas() {
    state_->atlas.mark_all_changed();
}

DeformData World::deform_data(BodyId body, const Mat4& mesh_to_body, int part) const {
    const Body& own = state_->body(body);
    const int storage = state_->storage_of(own, part);
    const int slot = storage != no_storage ? state_->atlas.slot_of(storage) : no_slot;
    const LayerSet layers = storage != no_storage ? state_->atlas.layers_of(storage) : 0;
    return make_deform_data(state_->settings.values().atlas, slot, layers, own.rig->tables().grid, mesh_to_body);
}

} // namespace crushform
