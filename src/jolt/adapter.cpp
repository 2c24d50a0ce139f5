#include "jolt/crumpler.hpp"
#include "jolt/hard_stops.hpp"

namespace crushform::jolt {
namespace detail {

struct AdapterState {
    AdapterState(World& damage, JPH::PhysicsSystem& system)
        : world(damage), physics(system), listener(system, fleet), crumpler(damage, system, fleet, listener),
          ledger(damage) {}

    Result<BodyId> attach(JPH::BodyID body, JPH::VehicleConstraint* vehicle, std::shared_ptr<const Rig> rig,
                          const VehicleOptions& options) {
        if (fleet.find(body) != nullptr) {
            return Error{"the Jolt body is already attached; detach it first"};
        }
        auto chassis = Chassis::attach(world, physics, body, vehicle, std::move(rig), options);
        if (!chassis) {
            return chassis.error();
        }
        return (fleet.vehicles[body] = *std::move(chassis))->id();
    }

    template <typename Predicate>
    void detach_if(Predicate is_gone) {
        std::erase_if(fleet.vehicles, [&](const auto& entry) {
            const bool gone = is_gone(*entry.second);
            if (gone) {
                crumpler.forget(entry.first);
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
            std::vector<JPH::BodyID> others;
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

    World& world;
    JPH::PhysicsSystem& physics;
    Fleet fleet;
    Listener listener;
    Crumpler crumpler;
    Ledger ledger;
    float dt_s = 0.0F;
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
    state.ledger.clear();
    state.detach_if(
        [&](const Chassis& chassis) { return chassis.body() == nullptr || !state.world.contains(chassis.id()); });
    state.update_shapes();
    for (const auto& [id, chassis] : state.fleet.vehicles) {
        if (Wheels* wheels = chassis->wheels()) {
            wheels->follow_mounts(state.world, chassis->id());
        }
    }
    if (dt_s <= 0) {
        return;
    }
    std::set<BodyPair> crumpling = state.crumpler.before_step(dt_s, std::max(collision_steps, 1), state.ledger);
    for (const auto& [id, chassis] : state.fleet.vehicles) {
        chassis->velocity_before_step = velocity_of(*chassis->body());
    }
    state.keep_wheels_off(crumpling);
    state.listener.begin_step(std::move(crumpling));
}

void Adapter::after_step() {
    AdapterState& state = *state_;
    const float dt_s = std::exchange(state.dt_s, 0.0F);
    if (dt_s > 0) {
        record_hard_stops(state.world, state.physics, state.listener.touches(), dt_s, state.ledger);
        state.listener.touches().clear();
        state.crumpler.after_step(dt_s);
        state.keep_wheels_off({});
    }
    state.world.step(dt_s);
    if (state.world.settings().values().collision.defer_frames <= 0) {
        state.update_shapes();
    }
}

std::span<const Shove> Adapter::shoves() const {
    return state_->ledger.shoves();
}

Result<JPH::RefConst<JPH::Shape>> make_shape(const Rig& rig) {
    JPH::RefConst<JPH::Shape> shape = authored_shape(rig, rig.def().center_of_mass);
    if (shape == nullptr) {
        return Error{"the rig has no colliders to make a shape of; add some to its definition"};
    }
    return shape;
}

} // namespace crushform::jolt
