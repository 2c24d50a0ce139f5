#pragma once

#include <crushform/world.hpp>

#include "core/atlas/atlas.hpp"
#include "core/colliders/schedule.hpp"
#include "core/contacts/tracker.hpp"
#include "core/dents/press.hpp"

namespace crushform::detail {

inline constexpr int no_storage = -1;

struct Body {
    /// Null while the place is free.
    std::shared_ptr<const Rig> rig;
    std::uint32_t generation = 0;
    Profile profile;
    DamageControls controls;
    int slot_priority = 0;
    /// Its lattice's place in the pool. Only a dented body has one.
    int storage = no_storage;
    double latest_damage_s = 0.0;
};

struct EventLists {
    explicit EventLists(std::pmr::memory_resource* memory)
        : dents(memory), repairs(memory), slots_changed(memory), changes(memory) {}

    void reserve(int bodies);
    void clear();
    /// Drops the events of a body that is being removed, so that none is published with a stale handle.
    void forget(BodyId body);

    std::pmr::vector<DentEvent> dents;
    std::pmr::vector<RepairEvent> repairs;
    std::pmr::vector<BodyId> slots_changed;
    std::pmr::vector<BodyChange> changes;
};

struct WorldState final : HitTarget, DentSource {
    WorldState(Settings initial_settings, const WorldHooks& initial_hooks);

    /// Reports misuse to the host's hook, and aborts.
    void require(bool holds, const char* message) const;
    [[nodiscard]] bool contains(BodyId id) const;
    [[nodiscard]] const Body& body(BodyId id) const;
    [[nodiscard]] Body& body(BodyId id);
    /// Null for an undamaged body.
    [[nodiscard]] const Lattice* lattice(const Body& body) const;
    [[nodiscard]] const Lattice* dents_of(BodyId id) const override { return lattice(body(id)); }
    [[nodiscard]] const BodyCollider& collider(BodyId id) const;

    // storage.cpp

    /// The body's lattice, taken from the pool if it has none. Follow any change to it by `settle_lattice`.
    Lattice& open_lattice(BodyId id);
    /// Tells all that derives from the lattice which nodes moved, and gives an undamaged one back to the pool.
    void settle_lattice(BodyId id, const NodeRange& changed);
    void release_lattice(Body& body);

    // changes.cpp

    /// The one door through which lasting state changes.
    Status apply(BodyId id, const Change& change, const Cause& cause);
    void repair_overdue_bodies();
    /// The hit that the body's controls make of an impact, or none if they shut it out.
    [[nodiscard]] std::optional<Change> admit(const Body& body, Impact impact) const;
    [[nodiscard]] float threshold_w(BodyId id) const override;
    [[nodiscard]] float elastic_energy_j(BodyId id, const Impact& impact) override;
    void strike(BodyId id, const Impact& impact, const Cause& cause) override;

    Settings settings;
    WorldHooks hooks;
    std::pmr::memory_resource* memory;
    double time_s = 0.0;

    std::pmr::vector<Body> bodies;
    std::pmr::vector<std::uint32_t> free_bodies;
    std::pmr::vector<Lattice> pool;
    /// For each lattice of the pool, the dented body that has it, or null.
    std::pmr::vector<BodyId> owners;
    std::pmr::vector<int> free_storage;

    Press press;
    ContactTracker contacts;
    ColliderSchedule colliders;
    Atlas atlas;
    /// What the next step will publish, and what the last one did.
    EventLists pending;
    EventLists published;
};

/// Brackets a scope for the host's profiler.
class ProfilerZone {
public:
    ProfilerZone(const WorldHooks& hooks, const char* name) : hooks_(hooks) {
        if (hooks_.begin_zone != nullptr) {
            hooks_.begin_zone(hooks_.context, name);
        }
    }
    ~ProfilerZone() {
        if (hooks_.end_zone != nullptr) {
            hooks_.end_zone(hooks_.context);
        }
    }
    ProfilerZone(const ProfilerZone&) = delete;
    ProfilerZone& operator=(const ProfilerZone&) = delete;

private:
    const WorldHooks& hooks_;
};

} // namespace crushform::detail
