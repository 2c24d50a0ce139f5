#include "bench/soft_body.hpp"

#include "scenes/physics.hpp"

#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>
#include <Jolt/Physics/SoftBody/SoftBodySharedSettings.h>

namespace crushform::bench {
namespace {

constexpr JPH::uint cube_nodes = 8;
constexpr float cube_spacing_m = 0.3F;
constexpr float cube_side_m = cube_spacing_m * (cube_nodes - 1);

} // namespace

SoftBody::SoftBody() : physics_(std::make_unique<scenes::Physics>()) {
    physics_->add_fixed(new JPH::PlaneShape{JPH::Plane{JPH::Vec3::sAxisY(), 0.0F}}, JPH::RVec3::sZero());
    JPH::SoftBodyCreationSettings settings{JPH::SoftBodySharedSettings::sCreateCube(cube_nodes, cube_spacing_m),
                                           JPH::RVec3{0.0F, cube_side_m / 2 + 0.1F, 0.0F}, JPH::Quat::sIdentity(),
                                           scenes::moving_layer};
    settings.mAllowSleeping = false;
    physics_->system().GetBodyInterface().CreateAndAddSoftBody(settings, JPH::EActivation::Activate);
}

SoftBody::~SoftBody() = default;

void SoftBody::step(float dt_s) {
    physics_->update(dt_s);
}

bool SoftBody::is_standing() const {
    JPH::BodyIDVector awake;
    physics_->system().GetActiveBodies(JPH::EBodyType::SoftBody, awake);
    if (awake.empty()) {
        return false;
    }
    const JPH::AABox bounds = physics_->system().GetBodyLockInterface().TryGetBody(awake[0])->GetWorldSpaceBounds();
    return std::abs(bounds.mMin.GetY()) < 0.2F && bounds.mMax.GetY() > 0.75F * cube_side_m;
}

} // namespace crushform::bench
