#pragma once

#include "scenes/physics.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>

/// Stands for a game that already has Jolt and a vehicle, and has never heard of damage. The car is a box on four
/// wheels with its origin in the middle, 0.6 m above the road, and it is about to meet a wall.
struct Game {
    Game() {
        physics.add_fixed(new JPH::BoxShape{{100, 1, 100}}, {0, -1, 0});
        physics.add_fixed(new JPH::BoxShape{{10, 2, 1}}, {0, 2, 10});

        JPH::BodyCreationSettings body{new JPH::BoxShape{{0.9F, 0.35F, 2.3F}},
                                       {0, 0.6F, 0},
                                       JPH::Quat::sIdentity(),
                                       JPH::EMotionType::Dynamic,
                                       crushform::scenes::moving_layer};
        body.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        body.mMassPropertiesOverride.mMass = 1700;
        body.mLinearVelocity = {0, 0, 16};
        JPH::Body& chassis = *physics.system().GetBodyInterface().CreateBody(body);
        physics.system().GetBodyInterface().AddBody(chassis.GetID(), JPH::EActivation::Activate);

        JPH::VehicleConstraintSettings settings;
        for (const float z : {1.4F, -1.4F}) {
            for (const float x : {0.8F, -0.8F}) {
                settings.mWheels.emplace_back(new JPH::WheelSettingsWV)->mPosition = {x, 0.1F, z};
            }
        }
        auto* controller = new JPH::WheeledVehicleControllerSettings;
        controller->mDifferentials.push_back({.mLeftWheel = 0, .mRightWheel = 1});
        settings.mController = controller;
        vehicle = new JPH::VehicleConstraint{chassis, settings};
        vehicle->SetVehicleCollisionTester(new JPH::VehicleCollisionTesterRay{crushform::scenes::moving_layer});
        physics.system().AddConstraint(vehicle);
        physics.system().AddStepListener(vehicle);
    }

    crushform::scenes::Physics physics;
    JPH::Ref<JPH::VehicleConstraint> vehicle;
};
