#include "core/colliders/schedule.hpp"

#include <utility>

namespace crushform::detail {
namespace {

/// Sums of steps fall a little short of round times.
constexpr double interval_slack_s = 1e-5;

bool is_active(const BodyCollider& body) {
    return body.dented || body.parts_changed || body.building_in;
}

bool interval_has_ended(const BodyCollider& body, double time_s, const CollisionSettings& settings) {
    return !body.latest_build_s || time_s - *body.latest_build_s + interval_slack_s >= settings.rebuild_interval_s;
}

/// Clears the body's mark, unless the dents must wait for the interval.
bool take_due_dents(BodyCollider& body, const Lattice* dents, double time_s, const CollisionSettings& settings) {
    // The authored colliders cost no build, so a full repair waits for neither the interval nor the distance.
    const bool is_repaired = dents == nullptr;
    if (!body.dented || (!is_repaired && !interval_has_ended(body, time_s, settings))) {
        return false;
    }
    body.dented = false;
    return is_repaired ? body.built_from() != nullptr
                       : body.shape->has_moved(body.built_from(), *dents, settings.rebuild_distance_cm / 100);
}

} // namespace

Collider BodyCollider::present() const {
    return rebuilder ? rebuilder->collider() : Collider{shape->authored.pieces()};
}

const Lattice* BodyCollider::built_from() const {
    return rebuilder && rebuilder->present().is_dented ? &rebuilder->present().lattice : nullptr;
}

std::shared_ptr<SharedShape> ColliderSchedule::shape_of(const std::shared_ptr<const Rig>& rig) {
    std::erase_if(shapes_, [](const auto& shape) { return shape.expired(); });
    for (const auto& known : shapes_) {
        if (auto shape = known.lock(); shape->rig == rig) {
            return shape;
        }
    }
    auto shape = std::make_shared<SharedShape>(rig);
    shapes_.push_back(shape);
    return shape;
}

void ColliderSchedule::add_body(BodyId id, const std::shared_ptr<const Rig>& rig, bool deforms,
                                std::shared_ptr<ShapeBuilder> builder) {
    if (id.index >= bodies_.size()) {
        bodies_.resize(id.index + 1);
        active_.reserve(bodies_.capacity());
    }
    bodies_[id.index] = {
        .shape = shape_of(rig), .builder = std::move(builder), .deforms = deforms && !rig->def().colliders.empty()};
}

void ColliderSchedule::remove_body(BodyId id) {
    // The task must end before the shape and the builder go.
    bodies_[id.index].rebuilder.reset();
    bodies_[id.index] = {};
    std::erase(active_, id);
    std::erase(changed_, id);
}

void ColliderSchedule::mark(BodyId id, bool BodyCollider::* flag) {
    BodyCollider& body = bodies_[id.index];
    if (!body.deforms) {
        return;
    }
    if (!is_active(body)) {
        active_.push_back(id);
    }
    body.*flag = true;
}

void ColliderSchedule::start_if_due(BodyId id, double time_s, const CollisionSettings& settings,
                                    const DentSource& source) {
    BodyCollider& body = bodies_[id.index];
    const Lattice* dents = source.dents_of(id);
    const bool takes_dents = take_due_dents(body, dents, time_s, settings);
    if (!std::exchange(body.parts_changed, false) && !takes_dents) {
        return;
    }
    std::vector<int> torn_parts = source.torn_parts(id);
    if (!takes_dents && (body.rebuilder ? torn_parts == body.rebuilder->present().torn_parts : torn_parts.empty())) {
        return;
    }
    body.is_rebuilding = takes_dents && dents != nullptr;
    if (body.is_rebuilding) {
        body.latest_build_s = time_s;
    }
    if (!body.rebuilder) {
        body.rebuilder = std::make_unique<Rebuilder>(*body.shape, body.builder.get(), hooks_, memory_);
    }
    body.building_in = frame_;
    body.next_changes = takes_dents ? body.changes : body.present_changes;
    // A cut waits for nothing, so it is made in the shape that the collider has, and newer dents keep their turn.
    body.rebuilder->start(takes_dents ? dents : body.built_from(), std::move(torn_parts), settings);
}

void ColliderSchedule::land(BodyId id) {
    BodyCollider& body = bodies_[id.index];
    body.rebuilder->land();
    body.building_in.reset();
    body.present_changes = body.next_changes;
    body.builds += body.is_rebuilding ? 1 : 0;
    if (body.rebuilder->present().is_authored()) {
        body.rebuilder.reset();
    }
    if (std::ranges::find(changed_, id) == changed_.end()) {
        changed_.push_back(id);
    }
}

void ColliderSchedule::catch_up(BodyId id, double time_s, const CollisionSettings& settings, const DentSource& source) {
    BodyCollider& body = bodies_[id.index];
    if (body.building_in) {
        land(id);
    }
    body.latest_build_s.reset();
    start_if_due(id, time_s, settings, source);
    if (body.building_in) {
        land(id);
    }
    std::erase_if(active_, [&](BodyId each) { return !is_active(bodies_[each.index]); });
}

void ColliderSchedule::advance(bool is_step, double time_s, const CollisionSettings& settings,
                               const DentSource& source) {
    const bool defers = settings.defer_frames > 0;
    // Workers take builds from the first on, so a host that lends the waiting thread meets them from the last.
    for (std::size_t left = active_.size(); left > 0; --left) {
        if (const BodyCollider& body = bodies_[active_[left - 1].index];
            body.building_in && *body.building_in < frame_) {
            body.rebuilder->wait();
        }
    }
    for (const BodyId id : active_) {
        BodyCollider& body = bodies_[id.index];
        const bool lands = body.building_in && (*body.building_in < frame_ || !defers);
        if (lands) {
            land(id);
        }
        // A deferred build waits for the step, to take in the whole frame's hits, unless it was queued behind another.
        if (!body.building_in && (is_step || lands || !defers)) {
            start_if_due(id, time_s, settings, source);
        }
        if (body.building_in && !defers) {
            land(id);
        }
    }
    std::erase_if(active_, [&](BodyId id) { return !is_active(bodies_[id.index]); });
}

void ColliderSchedule::step(double time_s, const CollisionSettings& settings, const DentSource& source) {
    advance(true, time_s, settings, source);
    ++frame_;
}

std::span<const BodyId> ColliderSchedule::update(double time_s, const CollisionSettings& settings,
                                                 const DentSource& source) {
    advance(false, time_s, settings, source);
    std::swap(changed_, reported_);
    changed_.clear();
    return reported_;
}

} // namespace crushform::detail
