#include "jolt/hull_probe.hpp"

#include "jolt/ground_plane.hpp"
#include "jolt/scratch.hpp"

#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/ManifoldBetweenTwoFaces.h>

#include <algorithm>

namespace crushform::jolt::detail {
namespace {

/// Less travel than this cannot take a hull through anything.
constexpr float least_cast_m = 0.01F;
constexpr float missed_depth_m = 0.002F;
/// Dents may have folded metal this far out of a collider's bounds.
constexpr float bulge_m = 0.05F;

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

/// Turns the collisions of a hull with one body into touches. Its space has the hull's center, now, at the origin.
class TouchCollector final : public JPH::CollideShapeCollector {
public:
    TouchCollector(const HullProbe& hull, const JPH::Body& other, const Chassis* its_chassis, bool is_vehicle,
                   float reach_m, HullTouches& touches)
        : from_other{hull.center - other.GetCenterOfMassPosition()}, other_(other), chassis_(its_chassis),
          is_vehicle_(is_vehicle), reach_m_(reach_m), touches_(touches) {}

    void AddHit(const JPH::CollideShapeResult& hit) override {
        const JPH::Vec3 inward = hit.mPenetrationAxis.NormalizedOr(JPH::Vec3::sZero());
        if (inward == JPH::Vec3::sZero()) {
            return;
        }
        if (!first) {
            first.emplace(hit.mContactPointOn1, hit.mContactPointOn2, hit.mPenetrationAxis, hit.mPenetrationDepth,
                          hit.mSubShapeID1, hit.mSubShapeID2, hit.mBodyID2);
        }
        JPH::ContactPoints on_hull;
        JPH::ContactPoints on_other;
        JPH::ManifoldBetweenTwoFaces(hit.mContactPointOn1, hit.mContactPointOn2, inward, reach_m_, hit.mShape1Face,
                                     hit.mShape2Face, on_hull,
                                     on_other JPH_IF_DEBUG_RENDERER(, other_.GetCenterOfMassPosition() + from_other));
        if (on_hull.size() > 4) {
            JPH::PruneContactPoints(inward, on_hull,
                                    on_other JPH_IF_DEBUG_RENDERER(, other_.GetCenterOfMassPosition() + from_other));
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
                : chassis_->collider_lag(other_.GetRotation(), hit.mContactPointOn2 + from_other - lag) - lag;
        for (JPH::uint i = 0; i < on_hull.size(); ++i) {
            const JPH::Vec3 arm = on_hull[i] - travel;
            // Clipped faces can claim more depth than the shapes have.
            const float depth_m = std::min((on_hull[i] - on_other[i]).Dot(inward), hit.mPenetrationDepth);
            touches_.push_back({arm, -inward, velocity_of(other_).at(from_other + arm),
                                depth_m - (travel + further_lag).Dot(inward), is_vehicle_});
        }
    }

    JPH::Vec3 from_other;
    /// How far the other body's collider, and the hull, were moved for the search.
    JPH::Vec3 lag = JPH::Vec3::sZero();
    JPH::Vec3 travel = JPH::Vec3::sZero();
    std::optional<JPH::CollideShapeResult> first;

private:
    const JPH::Body& other_;
    const Chassis* chassis_;
    bool is_vehicle_;
    float reach_m_;
    HullTouches& touches_;
};

/// The quick way, for a hull and a vehicle that are both made of pieces.
void touch_pieces(const HullProbe& hull, const PlacedPieces& vehicle, const JPH::Body& other, JPH::Vec3Arg velocity,
                  float reach_m, TouchCollector& collector) {
    std::array sides{PlacedPieces{nullptr, JPH::Mat44::sRotation(hull.rotation), PieceShape::from(hull.shape)},
                     vehicle};
    Scratch<4096> scratch;
    std::pmr::vector<PieceHit> hits{&scratch};
    hits.reserve(32);
    const float ahead_m = velocity.Length() * hull.to_s;
    find_hits(sides, {.still_m = reach_m + ahead_m, .most_m = reach_m + ahead_m}, hits);
    // A hull that is clear now, and cannot close any gap in the time to come, meets nothing.
    if (std::ranges::any_of(hits, [&](const PieceHit& hit) {
            return hit.gap_m < std::max(velocity.Dot(hit.normal) * hull.to_s, 0.0F);
        })) {
        collector.travel = velocity * meeting_s(hull, velocity, other,
                                                JPH::Mat44::sRotationTranslation(other.GetRotation(),
                                                                                 vehicle.transform.GetTranslation()));
    }
    if (collector.travel != JPH::Vec3::sZero()) {
        sides[0].transform.SetTranslation(collector.travel);
        hits.clear();
        find_hits(sides, {.still_m = reach_m, .most_m = reach_m}, hits);
    }
    for (const PieceHit& hit : hits) {
        if (hit.gap_m <= reach_m) {
            collector.AddHit(to_collision(sides, hit, true));
        }
    }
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

bool HullProbe::keeps_clear(const JPH::Body& other, float gap_m) const {
    const PieceShape* piece = PieceShape::from(shape);
    const std::optional<JPH::Plane> plane =
        piece != nullptr && other.IsStatic() ? plane_of(other, center) : std::nullopt;
    if (!plane) {
        return false;
    }
    const JPH::Vec3 up = rotation.Conjugated() * plane->GetNormal();
    const float rising_mps = velocity.Dot(plane->GetNormal());
    return plane->GetConstant() + piece->support(-up).Dot(up) + std::min(rising_mps * from_s, rising_mps * to_s) >
           gap_m;
}

std::optional<JPH::CollideShapeResult> HullProbe::touch(const JPH::Body& other, const Fleet& fleet, bool is_vehicle,
                                                        float reach_m, HullTouches& touches) const {
    JPH::CollideShapeSettings settings;
    settings.mMaxSeparationDistance = reach_m + settings.mCollisionTolerance;
    if (keeps_clear(other, settings.mMaxSeparationDistance)) {
        return std::nullopt;
    }
    const Chassis* chassis = fleet.find(other.GetID());
    TouchCollector collector{*this, other, chassis, is_vehicle, settings.mMaxSeparationDistance, touches};
    const JPH::Vec3 relative = velocity - velocity_of(other).at(collector.from_other);
    if (chassis != nullptr) {
        const JPH::Mat44 to_other = JPH::Mat44::sInverseRotationTranslation(other.GetRotation(), -collector.from_other);
        JPH::AABox box = shape->GetLocalBounds().Transformed(to_other * JPH::Mat44::sRotation(rotation));
        box.ExpandBy(JPH::Vec3::sReplicate(reach_m + relative.Length() * (to_s - from_s) + bulge_m));
        if (!box.Overlaps(other.GetShape()->GetLocalBounds())) {
            return std::nullopt;
        }
    }
    // The collider is moved to where the dents have taken the metal beside the hull, which would else be deep in it.
    collector.lag = lag_toward(chassis, other.GetRotation(), collector.from_other);
    const JPH::Vec3 others_center = collector.lag - collector.from_other;
    if (const auto pieces = chassis != nullptr && PieceShape::from(shape) != nullptr
                                ? chassis->place_pieces(other.GetRotation(), others_center)
                                : std::nullopt) {
        touch_pieces(*this, *pieces, other, relative, settings.mMaxSeparationDistance, collector);
        return collector.first;
    }
    const JPH::Mat44 place = JPH::Mat44::sRotationTranslation(other.GetRotation(), others_center);
    collector.travel = relative * meeting_s(*this, relative, other, place);
    settings.mCollectFacesMode = JPH::ECollectFacesMode::CollectFaces;
    settings.mActiveEdgeMovementDirection = relative;
    JPH::CollisionDispatch::sCollideShapeVsShape(shape, other.GetShape(), JPH::Vec3::sOne(), JPH::Vec3::sOne(),
                                                 JPH::Mat44::sRotationTranslation(rotation, collector.travel), place,
                                                 {}, {}, settings, collector);
    return collector.first;
}

} // namespace crushform::jolt::detail
