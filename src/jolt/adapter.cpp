#include "jolt/crumpler.hpp"
#include "jolt/fallen_parts.hpp"
#include "jolt/hard_stops.hpp"
#include "jolt/part_sweeps.hpp"
#include "jolt/wheel_reports.hpp"

#include <Jolt/Physics/StateRecorder.h>

namespace crushform::jolt {
namespace detail {

struct SavedFleet {
    std::vector<std::pair<BodyId, Checkpoint>> vehicles;
    Crumpler::Memory crashes;
};

class WithoutParts final : public JPH::StateRecorderFilter {
public:
    explicit WithoutParts(const Fleet& fleet) : fleet_(fleet) {}

    [[nodiscard]] bool ShouldSaveBody(const JPH::Body& body) const override {
        return !fleet_.parts.contains(body.GetID());
    }
    [[nodiscard]] bool ShouldSaveContact(const JPH::BodyID& first, const JPH::BodyID& second) const override {
        return !fleet_.parts.contains(first) && !fleet_.parts.contains(second);
    }

private:
    const Fleet& fleet_;
};

struct AdapterState {
    AdapterState(World& damage, JPH::PhysicsSystem& system)
        : world(damage), physics(system), channels(fleet), listener(system, fleet, channels),
          crumpler(damage, system, fleet, listener), ledger(damage), sweeps(damage, system, fleet, channels, listener),
          fallen(damage, system, fleet, channels), wheel_reports(damage, system, fleet) {}

    Result<BodyId> attach(JPH::BodyID body, JPH::VehicleConstraint* vehicle, std::shared_ptr<const Rig> rig,
                          const VehicleOptions& options) {
        if (fleet.find(body) != nullptr) {
            return Error{"the Jolt body is already attached; detach it first"};
        }
        auto chassis = Chassis::attach(world, physics, body, vehicle, std::move(rig), options);
        if (!chassis) {
            return chassis.error();
        }
        const Chassis& attached = *(fleet.vehicles[body] = *std::move(chassis));
        report_motion(attached);
        return attached.id();
    }

    void report_motion(const Chassis& chassis) {
        if (chassis.body() != nullptr && world.contains(chassis.id())) {
            world.report_motion(chassis.id(), chassis.motion(), from_jolt(physics.GetGravity()));
        }
    }

    template <typename Predicate>
    void detach_if(Predicate is_gone) {
        std::erase_if(fleet.vehicles, [&](const auto& entry) {
            const bool gone = is_gone(*entry.second);
            if (gone) {
                crumpler.forget(entry.first);
                fallen.forget(entry.first);
            }
            return gone;
        });
    }

    void update_shapes() {
        world.update_colliders();
        for (const auto& [id, chassis] : fleet.vehicles) {
            chassis->update_shape();
        }
    }

    void keep_wheels_off(const std::set<BodyPair>& crumpling) {
        for (const auto& [id, chassis] : fleet.vehicles) {
            std::vector<JPH::BodyID> others = fallen.near_wheels(*chassis->body(), dt_s);
            for (const auto& [first, second] : crumpling) {
                if (const JPH::BodyID other = first == id ? second : first;
                    (first == id || second == id) && fleet.find(other) != nullptr) {
                    others.push_back(other);
                }
            }
            if (Wheels* wheels = chassis->wheels()) {
                wheels->ignore(others);
            }
        }
    }

    void free_wheels() {
        for (const auto& [id, chassis] : fleet.vehicles) {
            if (Wheels* wheels = chassis->wheels()) {
                wheels->ignore({});
            }
        }
    }

    World& world;
    JPH::PhysicsSystem& physics;
    Fleet fleet;
    Channels channels;
    Listener listener;
    Crumpler crumpler;
    Ledger ledger;
    PartSweeps sweeps;
    FallenParts fallen;
    WheelReports wheel_reports;
    WithoutParts without_parts{fleet};
    float dt_s = 0.0F;
    int collision_steps = 1;
};

} // namespace detail

using namespace detail;

Adapter::Adapter(World& world, JPH::PhysicsSystem& physics) : state_(std::make_unique<AdapterState>(world, physics)) {}

Adapter::~Adapter() = default;

Result<BodyId> Adapter::attach(JPH::BodyID body, std::shared_ptr<const Rig> rig, const VehicleOptions& options) {
    return state_->attach(body, nullptr, std::move(rig), options);
}

Result<BodyId> Adapter::attach(JPH::VehicleConstraint& vehicle, std::shared_ptr<const Rig> rig,
                               const VehicleOptions& options) {
    return state_->attach(vehicle.GetVehicleBody()->GetID(), &vehicle, std::move(rig), options);
}

void Adapter::detach(BodyId body) {
    state_->detach_if([&](const Chassis& chassis) { return chassis.id() == body; });
}

BodyId Adapter::find(JPH::BodyID body) const {
    const Chassis* chassis = state_->fleet.find(body);
    return chassis != nullptr ? chassis->id() : BodyId{};
}

void Adapter::before_step(float dt_s, int collision_steps) {
    AdapterState& state = *state_;
    state.dt_s = dt_s;
    state.collision_steps = std::max(collision_steps, 1);
    state.ledger.clear();
    state.detach_if(
        [&](const Chassis& chassis) { return chassis.body() == nullptr || !state.world.contains(chassis.id()); });
    state.update_shapes();
    for (const auto& [id, chassis] : state.fleet.vehicles) {
        Wheels* wheels = chassis->wheels();
        if (wheels != nullptr && wheels->follow_damage(state.world, chassis->id()) &&
            chassis->body()->IsInBroadPhase()) {
            state.physics.GetBodyInterfaceNoLock().ActivateBody(id);
            state.physics.GetBodyInterfaceNoLock().ResetSleepTimer(id);
        }
    }
    if (state.channels.set_profile(state.world.settings().loose_part_collision())) {
        state.fallen.wake_all();
    }
    state.fallen.follow_world();
    if (dt_s <= 0) {
        return;
    }
    std::set<BodyPair> crumpling = state.crumpler.before_step(dt_s, state.collision_steps, state.ledger);
    for (const auto& [id, chassis] : state.fleet.vehicles) {
        chassis->velocity_before_step = velocity_of(*chassis->body());
    }
    state.fallen.before_step(dt_s);
    state.keep_wheels_off(crumpling);
    state.listener.begin_step(std::move(crumpling));
}

void Adapter::after_step() {
    AdapterState& state = *state_;
    const float dt_s = std::exchange(state.dt_s, 0.0F);
    if (dt_s > 0) {
        record_hard_stops(state.world, state.physics, state.listener.touches(), dt_s, state.collision_steps,
                          state.ledger);
        state.listener.touches().clear();
        state.crumpler.after_step(dt_s);
        state.free_wheels();
        state.fallen.report_motions();
        state.sweeps.report_touches(dt_s);
        for (const auto& [id, chassis] : state.fleet.vehicles) {
            state.wheel_reports.report(*chassis, dt_s / static_cast<float>(state.collision_steps));
        }
    }
    for (const auto& [id, chassis] : state.fleet.vehicles) {
        state.report_motion(*chassis);
    }
    state.world.step(dt_s);
    if (const Events events = state.world.events(); !events.parts.empty() || !events.repairs.empty()) {
        state.fallen.follow_world();
    }
    state.fallen.hide_from_queries();
    if (state.world.settings().values().collision.defer_frames <= 0) {
        state.update_shapes();
    }
}

std::span<const Shove> Adapter::shoves() const {
    return state_->ledger.shoves();
}

std::vector<FallenPart> Adapter::fallen_parts() const {
    return state_->fallen.list();
}

const JPH::BodyFilter& Adapter::filter(CollisionChannel channel) const {
    return state_->channels.filter(channel);
}

void Adapter::set_classifier(Classifier classifier) {
    state_->channels.set_classifier(std::move(classifier));
    state_->fallen.wake_all();
}

void Adapter::name_material(const JPH::PhysicsMaterial* material, std::string surface) {
    state_->wheel_reports.name_material(material, std::move(surface));
}

FleetCheckpoint Adapter::checkpoint() {
    SavedFleet saved{.crashes = state_->crumpler.memory()};
    for (const auto& [id, chassis] : state_->fleet.vehicles) {
        if (state_->world.contains(chassis->id())) {
            saved.vehicles.emplace_back(chassis->id(), state_->world.checkpoint(chassis->id()));
        }
    }
    return {std::make_shared<const SavedFleet>(std::move(saved))};
}

void Adapter::restore(const FleetCheckpoint& checkpoint) {
    if (checkpoint.saved == nullptr) {
        return;
    }
    AdapterState& state = *state_;
    state.crumpler.recall(checkpoint.saved->crashes);
    for (const auto& [body, saved] : checkpoint.saved->vehicles) {
        if (state.world.contains(body)) {
            std::ignore = state.world.restore(saved);
        }
    }
    for (const auto& [pair, hold] : checkpoint.saved->crashes.first) {
        if (state.fleet.find(pair.first) == nullptr && state.fleet.find(pair.second) == nullptr) {
            state.crumpler.forget(pair.first);
        }
    }
}

const JPH::StateRecorderFilter& Adapter::state_filter() const {
    return state_->without_parts;
}

Result<JPH::RefConst<JPH::Shape>> make_shape(const Rig& rig) {
    JPH::RefConst<JPH::Shape> shape = authored_shape(rig, rig.def().center_of_mass);
    if (shape == nullptr) {
        return Error{"the rig has no colliders to make a shape of; add some to its definition"};
    }
    return shape;
}

} // namespace crushform::jolt
