#include "jolt/wheels.hpp"

#include <Jolt/Physics/Body/BodyFilter.h>
#include <Jolt/Physics/Vehicle/TrackedVehicleController.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>

namespace crushform::jolt::detail {
namespace {

/// Jolt gives a wheel its settings once, and keeps them in a protected member.
struct SettingsAccess : JPH::Wheel {
    static void set(JPH::Wheel& wheel, const JPH::WheelSettings* settings) {
        wheel.*(&SettingsAccess::mSettings) = settings;
    }
};

template <typename Settings>
bool copy_as(const JPH::WheelSettings& from, JPH::Ref<JPH::WheelSettings>& to) {
    if (!JPH::IsType(&from, JPH_RTTI(Settings))) {
        return false;
    }
    if (to == nullptr) {
        to = new Settings;
    }
    static_cast<Settings&>(*to) = static_cast<const Settings&>(from);
    return true;
}

/// The game's tester, except that a ray finds the ground when that meets an ignored body.
class IgnoringTester final : public JPH::VehicleCollisionTester {
public:
    IgnoringTester(const JPH::VehicleCollisionTester& games, JPH::BodyID own, std::span<const JPH::BodyID> ignored)
        : JPH::VehicleCollisionTester(games.GetObjectLayer()), games_(&games), ray_(games.GetObjectLayer()) {
        filter_.IgnoreBody(own);
        for (const JPH::BodyID body : ignored) {
            filter_.IgnoreBody(body);
        }
        ray_.SetBroadPhaseLayerFilter(games.GetBroadPhaseLayerFilter());
        ray_.SetObjectLayerFilter(games.GetObjectLayerFilter());
        ray_.SetBodyFilter(&filter_);
    }

    bool Collide(JPH::PhysicsSystem& physics, const JPH::VehicleConstraint& vehicle, JPH::uint wheel,
                 JPH::RVec3Arg origin, JPH::Vec3Arg direction, const JPH::BodyID& own, JPH::Body*& body,
                 JPH::SubShapeID& piece, JPH::RVec3& position, JPH::Vec3& normal, float& length) const override {
        const auto collide = [&](const JPH::VehicleCollisionTester& tester) {
            return tester.Collide(physics, vehicle, wheel, origin, direction, own, body, piece, position, normal,
                                  length);
        };
        const float hanging = length;
        if (!collide(*games_)) {
            return false;
        }
        if (filter_.ShouldCollide(body->GetID())) {
            return true;
        }
        body = nullptr;
        length = hanging;
        return collide(ray_);
    }

    void PredictContactProperties(JPH::PhysicsSystem& physics, const JPH::VehicleConstraint& vehicle, JPH::uint wheel,
                                  JPH::RVec3Arg origin, JPH::Vec3Arg direction, const JPH::BodyID& own,
                                  JPH::Body*& body, JPH::SubShapeID& piece, JPH::RVec3& position, JPH::Vec3& normal,
                                  float& length) const override {
        games_->PredictContactProperties(physics, vehicle, wheel, origin, direction, own, body, piece, position, normal,
                                         length);
    }

private:
    JPH::RefConst<JPH::VehicleCollisionTester> games_;
    JPH::IgnoreMultipleBodiesFilter filter_;
    JPH::VehicleCollisionTesterRay ray_;
};

} // namespace

Wheels::Wheels(JPH::VehicleConstraint& vehicle, const Rig& rig, const Pose& rig_pose)
    : vehicle_(&vehicle), rig_pose_(rig_pose) {
    const std::vector<WheelDef>& defs = rig.def().wheels;
    for (const JPH::Wheel* wheel : vehicle.GetWheels()) {
        const auto nearest = std::ranges::min_element(defs, {}, [&](const WheelDef& def) {
            return glm::distance(rig_pose.apply(def.center), from_jolt(wheel->GetSettings()->mPosition));
        });
        mounts_.push_back({defs.empty() ? -1 : static_cast<int>(nearest - defs.begin()), wheel->GetSettings()});
    }
}

Wheels::~Wheels() {
    ignore({});
    for (JPH::uint i = 0; i < mounts_.size(); ++i) {
        SettingsAccess::set(*vehicle_->GetWheel(i), mounts_[i].games);
    }
}

void Wheels::follow_mounts(const World& world, BodyId body) {
    for (JPH::uint i = 0; i < mounts_.size(); ++i) {
        Mount& mount = mounts_[i];
        if (mount.wheel < 0) {
            continue;
        }
        const Pose pose = world.wheel_mount(body, mount.wheel);
        const Vec3 shift = pose.position - world.rig(body).def().wheels[mount.wheel].center;
        // Copied afresh each step, so the game can go on tuning its own. A class that we do not know is left alone.
        if ((shift == Vec3{0.0F} && pose.rotation == Pose{}.rotation) ||
            !(copy_as<JPH::WheelSettingsWV>(*mount.games, mount.bent) ||
              copy_as<JPH::WheelSettingsTV>(*mount.games, mount.bent))) {
            SettingsAccess::set(*vehicle_->GetWheel(i), mount.games);
            continue;
        }
        const JPH::Quat turn = to_jolt(rig_pose_.rotation * pose.rotation * glm::conjugate(rig_pose_.rotation));
        JPH::WheelSettings& bent = *mount.bent;
        bent.mPosition += to_jolt(rig_pose_.rotation * shift);
        bent.mSuspensionForcePoint += to_jolt(rig_pose_.rotation * shift);
        bent.mWheelForward = turn * bent.mWheelForward;
        bent.mWheelUp = turn * bent.mWheelUp;
        SettingsAccess::set(*vehicle_->GetWheel(i), mount.bent);
    }
}

void Wheels::ignore(std::span<const JPH::BodyID> bodies) {
    if (games_tester_ != nullptr) {
        vehicle_->SetVehicleCollisionTester(games_tester_);
        games_tester_ = nullptr;
    }
    if (!bodies.empty() && vehicle_->GetVehicleCollisionTester() != nullptr) {
        games_tester_ = vehicle_->GetVehicleCollisionTester();
        vehicle_->SetVehicleCollisionTester(
            new IgnoringTester{*games_tester_, vehicle_->GetVehicleBody()->GetID(), bodies});
    }
}

bool Wheels::carry_vehicle() const {
    const JPH::Wheels& wheels = vehicle_->GetWheels();
    return 2 * static_cast<std::size_t>(std::ranges::count_if(wheels, &JPH::Wheel::HasContact)) > wheels.size();
}

} // namespace crushform::jolt::detail
