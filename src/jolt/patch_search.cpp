#include "jolt/patch_search.hpp"

#include "jolt/chassis.hpp"

#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/ManifoldBetweenTwoFaces.h>

namespace crushform::jolt::detail {
namespace {

/// Shapes this near each other are examined, however slowly they move.
constexpr float margin_m = 0.03F;
constexpr float least_cast_m = 0.1F;
/// Collisions whose normals have a greater cosine (50°) are one patch, as the two slopes of a notch are.
constexpr float same_patch = 0.64F;
/// Crushed metal conforms to a face, or follows the motion, if that has a greater cosine (35°) with the normal.
constexpr float conforms = 0.82F;
/// Points within this of the nearest carry the load first, so their outline is kept apart from the rest's.
constexpr float touching_m = 0.025F;

/// Both bodies at one moment, with the first's center of mass at the origin.
struct Moment {
    float time_s;
    std::array<JPH::Quat, 2> rotations;
    JPH::Vec3 second_center;

    Moment(const Mover& first, const Mover& second, float at_s)
        : time_s(at_s), rotations{first.rotation_after(at_s), second.rotation_after(at_s)},
          second_center(JPH::Vec3{second.center - first.center} +
                        (second.velocity.linear - first.velocity.linear) * at_s) {}

    [[nodiscard]] JPH::Mat44 first_transform(JPH::Vec3Arg shift) const {
        return JPH::Mat44::sRotationTranslation(rotations[0], shift);
    }
    [[nodiscard]] JPH::Mat44 second_transform() const {
        return JPH::Mat44::sRotationTranslation(rotations[1], second_center);
    }
};

/// Finds the earliest hit of a cast that is more than a graze.
class FirstCrash final : public JPH::CastShapeCollector {
public:
    explicit FirstCrash(JPH::Vec3Arg velocity) : velocity_(velocity) {}

    void AddHit(const JPH::ShapeCastResult& hit) override {
        const float closing_mps = hit.mPenetrationAxis.NormalizedOr(JPH::Vec3::sZero()).Dot(velocity_);
        if (closing_mps > least_crash_speed_mps / 2 && hit.mFraction < GetEarlyOutFraction()) {
            fraction = hit.mFraction;
            UpdateEarlyOutFraction(std::max(hit.mFraction, FLT_MIN));
        }
    }

    std::optional<float> fraction;

private:
    JPH::Vec3 velocity_;
};

std::optional<float> time_of_crash(const Mover& first, const Mover& second, JPH::Vec3Arg shift,
                                   const PatchSearch& search, const JPH::ShapeFilter& filter) {
    const JPH::Vec3 velocity = first.velocity.linear - second.velocity.linear;
    if (velocity.Length() < least_crash_speed_mps / 2) {
        return std::nullopt;
    }
    const Moment start{first, second, search.from_s};
    const float span_s = search.to_s - search.from_s;
    JPH::ShapeCastSettings settings;
    settings.mUseShrunkenShapeAndConvexRadius = true;
    settings.mReturnDeepestPoint = true;
    settings.mActiveEdgeMovementDirection = velocity;
    FirstCrash crash{velocity};
    JPH::CollisionDispatch::sCastShapeVsShapeWorldSpace(
        {first.shape, JPH::Vec3::sOne(), start.first_transform(shift), velocity * span_s}, settings, second.shape,
        JPH::Vec3::sOne(), filter, start.second_transform(), {}, {}, crash);
    return crash.fraction ? std::optional{search.from_s + *crash.fraction * span_s} : std::nullopt;
}

/// One collision of two convex pieces, as points on the dented bodies.
struct Piece {
    const JPH::CollideShapeResult* result;
    JPH::Vec3 normal;
    std::vector<PatchPoint> points;
    /// Of the nearest point.
    float gap_m = FLT_MAX;
    std::array<JPH::Vec3, 2> collider_arms{};
};

Piece make_piece(const JPH::CollideShapeResult& result, const std::array<Mover*, 2>& movers, const Moment& moment,
                 JPH::Vec3Arg shift, float reach_m, bool follows_dents) {
    Piece piece{&result, result.mPenetrationAxis.Normalized()};
    JPH::ContactPoints on_first;
    JPH::ContactPoints on_second;
    JPH::ManifoldBetweenTwoFaces(result.mContactPointOn1, result.mContactPointOn2, result.mPenetrationAxis, reach_m,
                                 result.mShape1Face, result.mShape2Face, on_first,
                                 on_second JPH_IF_DEBUG_RENDERER(, movers[0]->center));
    for (JPH::uint i = 0; i < on_first.size(); ++i) {
        const std::array arms{on_first[i] - shift, on_second[i] - moment.second_center};
        const auto lag = [&](int side) {
            const Chassis* chassis = follows_dents ? movers[side]->chassis : nullptr;
            return chassis != nullptr ? chassis->collider_lag(moment.rotations[side], arms[side]) : JPH::Vec3::sZero();
        };
        const JPH::Vec3 first = arms[0] + lag(0);
        const JPH::Vec3 second = on_second[i] + lag(1);
        // One point serves both bodies, so angular momentum is kept.
        const JPH::Vec3 middle = (first + second) / 2;
        const PatchPoint point{.arms = {middle, middle - moment.second_center},
                               .gap_m = (second - first).Dot(piece.normal),
                               .collider_gap_m = (on_second[i] - arms[0]).Dot(piece.normal)};
        if (point.gap_m < piece.gap_m) {
            piece.gap_m = point.gap_m;
            piece.collider_arms = arms;
        }
        piece.points.push_back(point);
    }
    return piece;
}

/// The facets of a car's collider do not outlast the first centimetres of a crash, so they must not steer it.
JPH::Vec3 crash_normal(const Patch& patch, const Piece& nearest, const std::optional<Overlap>& overlap) {
    if (overlap && overlap->yielding && overlap->normal.Dot(nearest.normal) > same_patch) {
        return overlap->normal;
    }
    const JPH::Vec3 velocity = patch.relative_velocity(nearest.points.front());
    if (velocity.Dot(nearest.normal) < least_crash_speed_mps) {
        return nearest.normal;
    }
    const auto face =
        patch.movers[1]->chassis == nullptr ? face_normal(nearest.result->mShape2Face, nearest.normal) : std::nullopt;
    if (face && face->Dot(nearest.normal) > conforms) {
        return *face;
    }
    return velocity.Normalized().Dot(nearest.normal) > conforms ? velocity.Normalized() : nearest.normal;
}

/// Keeps the nearest points, and those that span the patch.
void choose_points(Patch& patch, const std::vector<PatchPoint>& all) {
    JPH::StaticArray<const PatchPoint*, 12> chosen;
    const auto choose_least = [&](auto score) {
        const PatchPoint* best = &*std::ranges::min_element(all, {}, score);
        if (std::ranges::find(chosen, best) == chosen.end()) {
            chosen.push_back(best);
        }
    };
    choose_least(&PatchPoint::gap_m);
    choose_least(&PatchPoint::collider_gap_m);
    const JPH::Vec3 first = patch.normal.GetNormalizedPerpendicular();
    const JPH::Vec3 second = patch.normal.Cross(first);
    for (const float farthest_m : {chosen[0]->gap_m + touching_m, FLT_MAX}) {
        for (const JPH::Vec3 way : {first + second, first - second, second - first, -first - second}) {
            choose_least(
                [&](const PatchPoint& point) { return point.gap_m <= farthest_m ? point.arms[0].Dot(way) : FLT_MAX; });
        }
    }
    for (const PatchPoint* point : chosen) {
        patch.points.push_back(*point);
    }
}

/// Takes the pieces that face the same way as `nearest` out of the list.
Patch take_patch(std::vector<Piece>& pieces, const Piece nearest, const std::array<Mover*, 2>& movers,
                 const Moment& moment, const std::optional<Overlap>& overlap) {
    Patch patch{.movers = movers, .rotations = moment.rotations, .collider_arms = nearest.collider_arms};
    patch.normal = crash_normal(patch, nearest, overlap);
    const auto belongs = [&](const Piece& piece) {
        return piece.result == nearest.result || piece.normal.Dot(patch.normal) > same_patch;
    };
    std::vector<PatchPoint> points;
    for (const Piece& piece : pieces) {
        if (belongs(piece)) {
            points.insert(points.end(), piece.points.begin(), piece.points.end());
        }
    }
    std::erase_if(pieces, belongs);
    choose_points(patch, points);
    for (PatchPoint& point : patch.points) {
        const float closed_m = patch.closing_mps(point) * moment.time_s;
        point.gap_m += closed_m;
        point.collider_gap_m += closed_m;
    }
    return patch;
}

} // namespace

std::optional<JPH::Vec3> face_normal(const JPH::CollideShapeResult::Face& face, JPH::Vec3Arg side) {
    JPH::Vec3 area = JPH::Vec3::sZero();
    for (JPH::uint i = 2; i < face.size(); ++i) {
        area += (face[i - 1] - face[0]).Cross(face[i] - face[0]);
    }
    if (area.LengthSq() < 1e-10F) {
        return std::nullopt;
    }
    return area.Normalized() * (area.Dot(side) < 0 ? -1.0F : 1.0F);
}

std::vector<Patch> find_patches(Mover& first, Mover& second, const PatchSearch& search) {
    // Deeply overlapping shapes give no usable normal, so the first is backed off until they just touch.
    const float backed_off_m = search.overlap ? search.overlap->depth_m : 0.0F;
    const JPH::Vec3 shift = search.overlap ? -backed_off_m * search.overlap->normal : JPH::Vec3::sZero();
    const JPH::ShapeFilter any_shape;
    const JPH::ShapeFilter& filter = search.shape_filter != nullptr ? *search.shape_filter : any_shape;

    // A margin stands in for turning, of which a cast knows nothing, and for travel too short to be worth one.
    const float linear_mps = (first.velocity.linear - second.velocity.linear).Length();
    const bool casts = linear_mps * (search.to_s - search.from_s) > least_cast_m || search.from_s < 0;
    const std::optional<float> crash_s = casts ? time_of_crash(first, second, shift, search, filter) : std::nullopt;
    const float rim_mps = first.rim_speed_mps() + second.rim_speed_mps() + (casts ? 0.0F : linear_mps);
    if (!crash_s && !search.finds_rest && rim_mps < least_crash_speed_mps) {
        return {};
    }
    const Moment moment{first, second, crash_s.value_or(std::max(search.from_s, 0.0F))};
    const float near_m = margin_m + std::min(rim_mps * (search.to_s - moment.time_s), 0.4F);
    JPH::CollideShapeSettings settings;
    settings.mCollectFacesMode = JPH::ECollectFacesMode::CollectFaces;
    settings.mMaxSeparationDistance = near_m + backed_off_m;
    settings.mActiveEdgeMovementDirection = first.velocity.linear - second.velocity.linear;
    JPH::AllHitCollisionCollector<JPH::CollideShapeCollector> collisions;
    JPH::CollisionDispatch::sCollideShapeVsShape(first.shape, second.shape, JPH::Vec3::sOne(), JPH::Vec3::sOne(),
                                                 moment.first_transform(shift), moment.second_transform(), {}, {},
                                                 settings, collisions, filter);

    const std::array movers{&first, &second};
    std::vector<Piece> pieces;
    for (const JPH::CollideShapeResult& result : collisions.mHits) {
        const JPH::Vec3 normal = result.mPenetrationAxis.NormalizedOr(JPH::Vec3::sZero());
        const bool is_backed_off = search.overlap && normal.Dot(search.overlap->normal) > same_patch;
        if (normal != JPH::Vec3::sZero() && (is_backed_off || -result.mPenetrationDepth < near_m)) {
            pieces.push_back(make_piece(result, movers, moment, shift, settings.mMaxSeparationDistance + 0.2F,
                                        search.follows_dents));
        }
    }
    std::vector<Patch> patches;
    while (!pieces.empty()) {
        const auto nearest = std::ranges::min_element(pieces, {}, &Piece::gap_m);
        const std::optional<float> friction = search.friction(*nearest->result);
        Patch patch = take_patch(pieces, *nearest, movers, moment, search.overlap);
        if (friction) {
            patch.friction = *friction;
            patches.push_back(patch);
        }
    }
    return patches;
}

} // namespace crushform::jolt::detail
