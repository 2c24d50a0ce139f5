#include "jolt/hull_probe.hpp"

#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/ManifoldBetweenTwoFaces.h>

#include <algorithm>

namespace crushform::jolt::detail {
namespace {

/// Less travel than this cannot take a hull through anything.
constexpr float least_cast_m = 0.01F;
constexpr float missed_depth_m = 0.002F;

/// How far the dents have carried the metal that is now at `arm` from where the collider has it.
JPH::Vec3 lag_toward(const Chassis* chassis, JPH::QuatArg rotation, JPH::Vec3Arg arm) {
    JPH::Vec3 lag = JPH::Vec3::sZero();
    for (int round = 0; chassis != nullptr && round < 3; ++round) {
        const JPH::Vec3 earlier = lag;
        lag = chassis->collider_lag(rotation, arm - lag);
        if (lag.IsClose(earlier, least_cast_m * least_cast_m)) {
            break;
        }
    }
    return lag;
}

/// When the hull first meets the body, which stands still at `place`; 0 if it never does.
float meeting_s(const HullProbe& hull, JPH::Vec3Arg velocity, const JPH::Body& other, JPH::Mat44Arg place) {
    const float span_s = hull.to_s - hull.from_s;
    if (velocity.Length() * span_s < least_cast_m) {
        return 0.0F;
    }
    JPH::ShapeCastSettings settings;
    settings.mActiveEdgeMovementDirection = velocity;
    JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> first;
    JPH::CollisionDispatch::sCastShapeVsShapeWorldSpace(
        {hull.shape, JPH::Vec3::sOne(), JPH::Mat44::sRotationTranslation(hull.rotation, velocity * hull.from_s),
         velocity * span_s},
        settings, other.GetShape(), JPH::Vec3::sOne(), {}, place, {}, {}, first);
    return first.HadHit() ? hull.from_s + first.mHit.mFraction * span_s : 0.0F;
}

} // namespace

JPH::AABox HullProbe::bounds(float reach_m) const {
    JPH::AABox box = shape->GetWorldSpaceBounds(JPH::RMat44::sRotationTranslation(rotation, center), JPH::Vec3::sOne());
    JPH::AABox later = box;
    box.Translate(velocity * from_s);
    later.Translate(velocity * to_s);
    box.Encapsulate(later);
    box.ExpandBy(JPH::Vec3::sReplicate(reach_m));
    return box;
}

std::optional<JPH::CollideShapeResult> HullProbe::touch(const JPH::Body& other, const Fleet& fleet, bool is_vehicle,
                                                        float reach_m, std::vector<HullTouch>& touches) const {
    const Chassis* chassis = fleet.find(other.GetID());
    const JPH::Vec3 from_other{center - other.GetCenterOfMassPosition()};
    const Twist others = velocity_of(other);
    const JPH::Vec3 relative = velocity - others.at(from_other);
    // The collider is moved to where the dents have taken the metal beside the hull, which would else be deep in it.
    const JPH::Vec3 lag = lag_toward(chassis, other.GetRotation(), from_other);
    const JPH::Mat44 place = JPH::Mat44::sRotationTranslation(other.GetRotation(), lag - from_other);
    const JPH::Vec3 travel = relative * meeting_s(*this, relative, other, place);

    JPH::CollideShapeSettings settings;
    settings.mCollectFacesMode = JPH::ECollectFacesMode::CollectFaces;
    settings.mMaxSeparationDistance = reach_m + settings.mCollisionTolerance;
    settings.mActiveEdgeMovementDirection = relative;
    JPH::AllHitCollisionCollector<JPH::CollideShapeCollector> collisions;
    JPH::CollisionDispatch::sCollideShapeVsShape(shape, other.GetShape(), JPH::Vec3::sOne(), JPH::Vec3::sOne(),
                                                 JPH::Mat44::sRotationTranslation(rotation, travel), place, {}, {},
                                                 settings, collisions);
    for (const JPH::CollideShapeResult& hit : collisions.mHits) {
        const JPH::Vec3 inward = hit.mPenetrationAxis.NormalizedOr(JPH::Vec3::sZero());
        if (inward == JPH::Vec3::sZero()) {
            continue;
        }
        JPH::ContactPoints on_hull;
        JPH::ContactPoints on_other;
        JPH::ManifoldBetweenTwoFaces(hit.mContactPointOn1, hit.mContactPointOn2, inward,
                                     settings.mMaxSeparationDistance, hit.mShape1Face, hit.mShape2Face, on_hull,
                                     on_other JPH_IF_DEBUG_RENDERER(, center));
        if (on_hull.size() > 4) {
            JPH::PruneContactPoints(inward, on_hull, on_other JPH_IF_DEBUG_RENDERER(, center));
        }
        // The face that is most nearly square to the normal need not hold a long hull's deepest corner.
        if (std::ranges::none_of(on_hull, [&](JPH::Vec3Arg point) {
                return (hit.mContactPointOn1 - point).Dot(inward) < missed_depth_m;
            })) {
            on_hull.push_back(hit.mContactPointOn1);
            on_other.push_back(hit.mContactPointOn2);
        }
        const JPH::Vec3 further_lag =
            lag == JPH::Vec3::sZero()
                ? lag
                : chassis->collider_lag(other.GetRotation(), hit.mContactPointOn2 + from_other - lag) - lag;
        for (JPH::uint i = 0; i < on_hull.size(); ++i) {
            const JPH::Vec3 arm = on_hull[i] - travel;
            // Clipped faces can claim more depth than the shapes have.
            const float depth_m = std::min((on_hull[i] - on_other[i]).Dot(inward), hit.mPenetrationDepth);
            touches.push_back(
                {arm, -inward, others.at(from_other + arm), depth_m - (travel + further_lag).Dot(inward), is_vehicle});
        }
    }
    return collisions.HadHit() ? std::optional{collisions.mHits.front()} : std::nullopt;
}

std::vector<const JPH::Body*> bodies_near(const JPH::PhysicsSystem& physics, const Fleet& fleet, const JPH::AABox& box,
                                          JPH::ObjectLayer layer, float span_s) {
    JPH::AllHitCollisionCollector<JPH::CollideShapeBodyCollector> found;
    physics.GetBroadPhaseQuery().CollideAABox(box, found, physics.GetDefaultBroadPhaseLayerFilter(layer),
                                              physics.GetDefaultLayerFilter(layer));
    std::vector<const JPH::Body*> bodies;
    for (const JPH::BodyID id : found.mHits) {
        // The broad phase's bounds are loose by an amount that depends on its history.
        const JPH::Body* body = physics.GetBodyLockInterfaceNoLock().TryGetBody(id);
        if (body != nullptr && fleet.find(id) == nullptr && body->GetWorldSpaceBounds().Overlaps(box)) {
            bodies.push_back(body);
        }
    }
    for (const auto& [id, chassis] : fleet.vehicles) {
        const JPH::Body* body = chassis->body();
        if (body == nullptr || !body->IsInBroadPhase()) {
            continue;
        }
        JPH::AABox reach = body->GetWorldSpaceBounds();
        reach.ExpandBy(body->GetLinearVelocity().Abs() * span_s);
        if (reach.Overlaps(box)) {
            bodies.push_back(body);
        }
    }
    std::ranges::sort(bodies,
                      [](const JPH::Body* one, const JPH::Body* another) { return one->GetID() < another->GetID(); });
    return bodies;
}

} // namespace crushform::jolt::detail
