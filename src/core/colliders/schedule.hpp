#pragma once

#include "core/colliders/rebuilder.hpp"

#include <optional>

namespace crushform::detail {

/// What a ColliderSchedule needs of the bodies.
class DentSource {
public:
    virtual ~DentSource() = default;

    /// Null for an undamaged body.
    [[nodiscard]] virtual const Lattice* dents_of(BodyId body) const = 0;
    /// The parts that have left a place to cut out, in order.
    [[nodiscard]] virtual std::vector<int> torn_parts(BodyId body) const = 0;
};

struct BodyCollider {
    [[nodiscard]] Collider present() const;
    /// The lattice of the present collider, or null if that has no dents.
    [[nodiscard]] const Lattice* built_from() const;

    std::shared_ptr<SharedShape> shape;
    std::shared_ptr<ShapeBuilder> builder;
    bool deforms = false;
    /// Whether the lattice has changed since it was last compared with the collider's.
    bool dented = false;
    /// Likewise for which parts are torn off.
    bool parts_changed = false;
    /// Whether the build under way takes in new dents, and so is a rebuild and not only a cut.
    bool is_rebuilding = false;
    int builds = 0;
    /// How often the lattice has changed, and how often it had when the present collider and the next took it in.
    std::uint64_t changes = 0;
    std::uint64_t present_changes = 0;
    std::uint64_t next_changes = 0;
    std::optional<double> latest_build_s;
    /// The frame of the build under way, which takes effect once that frame's step is over.
    std::optional<std::uint64_t> building_in;
    /// Only a body whose collider has left the authored one has this. It borrows the shape and the builder.
    std::unique_ptr<Rebuilder> rebuilder;
};

/// Decides when each body's collider is rebuilt and when the result takes effect. Both depend on the order of the
/// host's calls alone, never on how long a task takes. A frame ends with a step.
class ColliderSchedule {
public:
    /// The hooks must outlive it.
    ColliderSchedule(const WorldHooks& hooks, std::pmr::memory_resource* memory)
        : hooks_(hooks), memory_(memory), shapes_(memory), bodies_(memory), active_(memory), changed_(memory),
          reported_(memory) {}

    void add_body(BodyId id, const std::shared_ptr<const Rig>& rig, bool deforms,
                  std::shared_ptr<ShapeBuilder> builder);
    void remove_body(BodyId id);
    [[nodiscard]] const BodyCollider& of(BodyId id) const { return bodies_[id.index]; }

    /// Neither allocates.
    void mark_dented(BodyId id) {
        ++bodies_[id.index].changes;
        mark(id, &BodyCollider::dented);
    }
    void mark_parts_changed(BodyId id) { mark(id, &BodyCollider::parts_changed); }
    /// For a body whose damage has jumped: the build waits for neither the interval nor a frame.
    void catch_up(BodyId id, double time_s, const CollisionSettings& settings, const DentSource& source);
    void step(double time_s, const CollisionSettings& settings, const DentSource& source);
    /// Returns the bodies whose collider has changed since the last call.
    std::span<const BodyId> update(double time_s, const CollisionSettings& settings, const DentSource& source);

private:
    std::shared_ptr<SharedShape> shape_of(const std::shared_ptr<const Rig>& rig);
    void advance(bool is_step, double time_s, const CollisionSettings& settings, const DentSource& source);
    void mark(BodyId id, bool BodyCollider::* flag);
    void start_if_due(BodyId id, double time_s, const CollisionSettings& settings, const DentSource& source);
    void land(BodyId id);

    const WorldHooks& hooks_;
    std::pmr::memory_resource* memory_;
    std::uint64_t frame_ = 0;
    /// One for each rig in use.
    std::pmr::vector<std::weak_ptr<SharedShape>> shapes_;
    std::pmr::vector<BodyCollider> bodies_;
    /// The bodies that are marked or building.
    std::pmr::vector<BodyId> active_;
    /// What the next update will return, and what the last one did.
    std::pmr::vector<BodyId> changed_;
    std::pmr::vector<BodyId> reported_;
};

} // namespace crushform::detail
