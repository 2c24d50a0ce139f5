#pragma once

#include <Jolt/Jolt.h>

#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <optional>

namespace crushform::scenes {

inline constexpr JPH::ObjectLayer fixed_layer = 0;
inline constexpr JPH::ObjectLayer moving_layer = 1;

/// Jolt's process-wide set-up, which must come before any other use of it.
struct JoltRuntime {
    JoltRuntime();
};

/// A Jolt physics system as any game would set one up. It knows nothing of damage.
class Physics : JoltRuntime {
public:
    explicit Physics(int threads = 1);

    [[nodiscard]] JPH::PhysicsSystem& system() { return system_; }
    [[nodiscard]] JPH::JobSystem& jobs() { return jobs_; }

    JPH::BodyID add_fixed(const JPH::Shape* shape, JPH::RVec3Arg position,
                          JPH::QuatArg rotation = JPH::Quat::sIdentity());
    void update(float dt_s, int collision_steps = 1) { system_.Update(dt_s, collision_steps, &scratch_, &jobs_); }

private:
    JPH::ObjectLayerPairFilterTable layer_pairs_;
    JPH::BroadPhaseLayerInterfaceTable broad_layers_;
    std::optional<JPH::ObjectVsBroadPhaseLayerFilterTable> broad_pairs_;
    JPH::TempAllocatorImplWithMallocFallback scratch_;
    JPH::JobSystemThreadPool jobs_;
    JPH::PhysicsSystem system_;
};

} // namespace crushform::scenes
