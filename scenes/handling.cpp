#include "scenes/handling.hpp"

#include "jolt/convert.hpp"
#include "scenes/physics.hpp"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>

#include <algorithm>
#include <cmath>

namespace crushform::scenes {
namespace {

/// Slower than this, the throttle may change the car's direction.
constexpr float creeping_mps = 1.0F;
constexpr float fastest_reverse_mps = 11.0F;
constexpr float hardest_turn_mps2 = 11.0F;
/// Jolt's tires grip best at this angle.
constexpr float best_slip_rad = 0.05F;
constexpr float steering_per_s = 4.5F;
constexpr float centering_per_s = 8.0F;

} // namespace

void make_lively(Car& car) {
    JPH::VehicleConstraint& vehicle = car.vehicle();
    auto* controller = static_cast<JPH::WheeledVehicleController*>(vehicle.GetController());
    controller->GetEngine().mMaxTorque *= 1.4F;
    JPH::VehicleTransmission& gears = controller->GetTransmission();
    gears.mSwitchTime = 0.08F;
    gears.mClutchReleaseTime = 0.1F;
    gears.mShiftUpRPM = 5400.0F;
    gears.mShiftDownRPM = 2800.0F;
    for (const JPH::VehicleDifferentialSettings& axle : controller->GetDifferentials()) {
        if (axle.mLeftWheel >= 0 && axle.mRightWheel >= 0) {
            const float spring = vehicle.GetWheel(axle.mLeftWheel)->GetSettings()->mSuspensionSpring.mStiffness;
            vehicle.GetAntiRollBars().push_back({axle.mLeftWheel, axle.mRightWheel, 0.03F * spring});
        }
    }
    // Jolt's tire grips as well sideways when it is locked.
    vehicle.SetCombineFriction(
        [&vehicle, controller, combine = vehicle.GetCombineFriction()](
            JPH::uint wheel, float& along, float& across, const JPH::Body& ground, const JPH::SubShapeID& face) {
            combine(wheel, along, across, ground, face);
            if (static_cast<const JPH::WheelWV*>(vehicle.GetWheel(wheel))->GetSettings()->mMaxHandBrakeTorque > 0) {
                across *= 1.12F - 0.7F * controller->GetHandBrakeInput();
            }
        });
    car.set_grip(1.15F);
}

Driving Pilot::decide(const Controls& controls, const Car& car, float dt_s) {
    const Vec3 own_mps = glm::conjugate(car.pose().rotation) * car.velocity();
    const bool is_centering = controls.steering * steering_ <= 0 && steering_ != 0;
    const float most = (is_centering ? centering_per_s : steering_per_s) * dt_s;
    steering_ += std::clamp(controls.steering - steering_, -most, most);

    float lock_rad = 0.01F;
    Bounds hubs;
    for (const JPH::Wheel* wheel : car.vehicle().GetWheels()) {
        lock_rad = std::max(lock_rad, static_cast<const JPH::WheelWV*>(wheel)->GetSettings()->mMaxSteerAngle);
        hubs.include(jolt::from_jolt(wheel->GetSettings()->mPosition));
    }
    const float forward_mps = std::max(own_mps.z, creeping_mps);
    const float usable_rad = hubs.size().z * hardest_turn_mps2 / (forward_mps * forward_mps) + best_slip_rad;
    const float slide_rad = own_mps.z > 5 && !controls.hand_brake ? std::atan(-own_mps.x / own_mps.z) : 0.0F;
    const float catch_rad = slide_rad - std::clamp(slide_rad, -0.1F, 0.1F);
    const float angle_rad = steering_ * std::min(usable_rad * (controls.hand_brake ? 2.0F : 1.0F), lock_rad);

    Driving driving{.throttle = controls.throttle,
                    .steering = std::clamp((angle_rad + 0.8F * catch_rad) / lock_rad, -1.0F, 1.0F),
                    .hand_brake = controls.hand_brake ? 1.0F : 0.0F};
    if (controls.throttle * own_mps.z < 0 && std::abs(own_mps.z) > creeping_mps) {
        driving.brake = std::abs(std::exchange(driving.throttle, 0.0F));
    } else if (controls.throttle == 0) {
        driving.brake = std::clamp(creeping_mps / (glm::length(own_mps) + 0.1F), 0.06F, 0.5F);
    } else if (own_mps.z < -fastest_reverse_mps) {
        driving.throttle = 0.0F;
    }
    return driving;
}

std::optional<Sighting> look_along(const Stage& stage, const Vec3& from, const Vec3& to, bool at_cars) {
    const JPH::RRayCast ray{JPH::RVec3{jolt::to_jolt(from)}, jolt::to_jolt(to - from)};
    const JPH::ObjectLayerFilter everything;
    const JPH::SpecifiedObjectLayerFilter fixed{fixed_layer};
    JPH::RayCastResult hit;
    if (!stage.physics().GetNarrowPhaseQuery().CastRay(ray, hit, {}, at_cars ? everything : fixed)) {
        return std::nullopt;
    }
    const auto car =
        std::ranges::find(stage.cars(), hit.mBodyID, [](const auto& each) { return each->jolt_body().GetID(); });
    return Sighting{glm::mix(from, to, hit.mFraction), car != stage.cars().end() ? car->get() : nullptr};
}

} // namespace crushform::scenes
