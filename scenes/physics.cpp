#include "scenes/physics.hpp"

#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/RegisterTypes.h>

#include <mutex>

namespace crushform::scenes {
namespace {

constexpr JPH::uint layer_count = 2;
constexpr JPH::uint most_bodies = 4096;
constexpr JPH::uint most_contacts = 16384;

} // namespace

JoltRuntime::JoltRuntime() {
    static std::once_flag once;
    std::call_once(once, [] {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory;
        // Aborts, naming the difference, if the library was built with other options than this file.
        JPH::RegisterTypes();
    });
}

Physics::Physics(int threads)
    : layer_pairs_(layer_count), broad_layers_(layer_count, layer_count), scratch_(32U << 20U),
      jobs_(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, threads - 1) {
    for (const JPH::ObjectLayer layer : {fixed_layer, moving_layer}) {
        layer_pairs_.EnableCollision(moving_layer, layer);
        broad_layers_.MapObjectToBroadPhaseLayer(layer, JPH::BroadPhaseLayer{static_cast<JPH::uint8>(layer)});
    }
    broad_pairs_.emplace(broad_layers_, layer_count, layer_pairs_, layer_count);
    system_.Init(most_bodies, 0, most_contacts, most_contacts, broad_layers_, *broad_pairs_, layer_pairs_);
}

JPH::BodyID Physics::add_fixed(const JPH::Shape* shape, JPH::RVec3Arg position, JPH::QuatArg rotation) {
    JPH::BodyCreationSettings settings{shape, position, rotation, JPH::EMotionType::Static, fixed_layer};
    settings.mFriction = 0.8F;
    return system_.GetBodyInterface().CreateAndAddBody(settings, JPH::EActivation::DontActivate);
}

} // namespace crushform::scenes
