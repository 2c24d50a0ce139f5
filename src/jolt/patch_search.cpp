#include "jolt/patch_search.hpp"

#include "jolt/chassis.hpp"
#include "jolt/patch_points.hpp"

#include <Jolt/Physics/Collision/CollisionDispatch.h>

namespace crushform::jolt::detail {
namespace {

/// Shapes this near each other are examined, however slowly they move.
constexpr float search_margin_m = 0.03F;
constexpr float least_sweep_m = 0.1F;
constexpr float farthest_travel_m = 0.4F;
/// Faces are clipped to each other this much beyond the reach of the search.
constexpr float face_reach_m = 0.2F;
/// Two wrecks have hundreds of pairs of pieces within reach. A piece's partners count only within this of its nearest,
/// and only a few of the pairs that are within this of the nearest of all are taken as more than a point.
constexpr float partner_window_m = 0.02F;
constexpr float face_window_m = 0.04F;
constexpr std::size_t most_faces = 4;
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

/// The collisions of two bodies, which are looked for at one moment of a search.
class Encounter {
public:
    Encounter(Mover& first, Mover& second, const PatchSearch& search, JPH::Vec3Arg shift, float at_s, float speed_mps)
        : first_(first), second_(second), search_(search), shift_(shift), moment_(first, second, at_s),
          left_s_(search.to_s - at_s), near_m_(search_margin_m + std::min(speed_mps * left_s_, farthest_travel_m)),
          backed_off_m_(search.overlap ? search.overlap->depth_m : 0.0F),
          points_(first, second, moment_, shift, search.follows_dents) {}

    /// Returns false, and does nothing, unless both are vehicles made of hulls. `has_cast` says that the moment has
    /// taken their linear motion into account.
    bool collide_vehicles(bool has_cast) {
        if (first_.chassis == nullptr || second_.chassis == nullptr || search_.filters_pieces) {
            return false;
        }
        const auto one = first_.chassis->place_pieces(moment_.rotations[0], shift_);
        const auto another = second_.chassis->place_pieces(moment_.rotations[1], moment_.second_center);
        if (!one || !another) {
            return false;
        }
        const std::array sides{*one, *another};
        const Twist relative =
            first_.velocity - Twist{second_.velocity.at(-moment_.second_center), second_.velocity.angular};
        const JPH::Vec3 cast_mps = has_cast ? first_.velocity.linear - second_.velocity.linear : JPH::Vec3::sZero();
        Scratch<8192> scratch;
        std::pmr::vector<PieceHit> hits{&scratch};
        hits.reserve(64);
        find_hits(sides,
                  {.still_m = search_margin_m + backed_off_m_,
                   .travel = Twist{relative.linear - cast_mps, relative.angular} * left_s_,
                   .most_m = near_m_ + backed_off_m_,
                   .window_m = partner_window_m,
                   .least_travel_m = search_.finds_rest || has_cast ? 0.0F : least_crash_speed_mps * left_s_},
                  hits);
        std::erase_if(hits, [&](const PieceHit& hit) { return !counts(hit.normal, hit.gap_m); });
        if (search_.finds_rest ||
            std::ranges::any_of(hits, [&](const PieceHit& hit) { return may_crash(hit, relative); })) {
            add_hits(sides, hits);
        }
        return true;
    }

    void collide_shapes(const JPH::ShapeFilter& filter) {
        struct Collector final : JPH::CollideShapeCollector {
            explicit Collector(Encounter& owner) : encounter(owner) {}

            void AddHit(const JPH::CollideShapeResult& result) override {
                if (encounter.counts(result.mPenetrationAxis.NormalizedOr(JPH::Vec3::sZero()),
                                     -result.mPenetrationDepth)) {
                    encounter.points_.add(result, encounter.face_limit_m());
                }
            }

            Encounter& encounter;
        } collector{*this};
        JPH::CollideShapeSettings settings;
        settings.mCollectFacesMode = JPH::ECollectFacesMode::CollectFaces;
        settings.mMaxSeparationDistance = near_m_ + backed_off_m_;
        settings.mActiveEdgeMovementDirection = first_.velocity.linear - second_.velocity.linear;
        JPH::CollisionDispatch::sCollideShapeVsShape(first_.shape, second_.shape, JPH::Vec3::sOne(), JPH::Vec3::sOne(),
                                                     moment_.first_transform(shift_), moment_.second_transform(), {},
                                                     {}, settings, collector, filter);
    }

    void make_patches(std::vector<Patch>& patches) { points_.make_patches(search_.overlap, search_.friction, patches); }

private:
    [[nodiscard]] float face_limit_m() const { return near_m_ + backed_off_m_ + face_reach_m; }

    [[nodiscard]] bool counts(JPH::Vec3Arg normal, float gap_m) const {
        const bool is_backed_off = search_.overlap && normal.Dot(search_.overlap->normal) > same_patch;
        return normal != JPH::Vec3::sZero() && (is_backed_off || gap_m < near_m_);
    }

    [[nodiscard]] bool may_crash(const PieceHit& hit, const Twist& relative) const {
        // The far end of a face may close faster than its nearest point.
        constexpr float face_radius_m = 0.5F;
        const float closing_mps =
            relative.at(hit.points[0]).Dot(hit.normal) + face_radius_m * relative.angular.Cross(hit.normal).Length();
        return closing_mps > least_crash_speed_mps && hit.gap_m < closing_mps * left_s_ + search_margin_m;
    }

    void add_hits(const std::array<PlacedPieces, 2>& sides, std::span<const PieceHit> hits) {
        Scratch<1024> scratch;
        std::pmr::vector<std::pair<float, std::size_t>> gaps{&scratch};
        gaps.reserve(hits.size());
        for (const PieceHit& hit : hits) {
            gaps.emplace_back(points_.add(to_collision(sides, hit, false), face_limit_m()), gaps.size());
        }
        std::ranges::sort(gaps);
        for (std::size_t i = 0; i < std::min(gaps.size(), most_faces) && gaps[i].first < gaps[0].first + face_window_m;
             ++i) {
            points_.add(to_collision(sides, hits[gaps[i].second], true), face_limit_m(), true);
        }
    }

    Mover& first_;
    Mover& second_;
    const PatchSearch& search_;
    JPH::Vec3 shift_;
    Moment moment_;
    float left_s_;
    float near_m_;
    float backed_off_m_;
    PatchPoints points_;
};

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

void find_patches(Mover& first, Mover& second, const PatchSearch& search, std::vector<Patch>& patches) {
    // Deeply overlapping shapes give no usable normal, so the first is backed off until they just touch.
    const JPH::Vec3 shift = search.overlap ? -search.overlap->depth_m * search.overlap->normal : JPH::Vec3::sZero();
    const JPH::ShapeFilter any_shape;
    const JPH::ShapeFilter& filter = search.shape_filter != nullptr ? *search.shape_filter : any_shape;

    // A margin stands in for turning, of which a cast knows nothing, and for travel too short to be worth one.
    const float linear_mps = (first.velocity.linear - second.velocity.linear).Length();
    const bool casts = linear_mps * (search.to_s - search.from_s) > least_sweep_m || search.from_s < 0;
    const std::optional<float> crash_s = casts ? time_of_crash(first, second, shift, search, filter) : std::nullopt;
    const float rim_mps = first.rim_speed_mps() + second.rim_speed_mps() + (casts ? 0.0F : linear_mps);
    if (!crash_s && !search.finds_rest && rim_mps < least_crash_speed_mps) {
        return;
    }
    Encounter encounter{first, second, search, shift, crash_s.value_or(std::max(search.from_s, 0.0F)), rim_mps};
    if (!encounter.collide_vehicles(casts)) {
        encounter.collide_shapes(filter);
    }
    encounter.make_patches(patches);
}

void gather_patches(Mover& first, Mover& second, std::span<const HeardPoint> heard, float friction,
                    std::vector<Patch>& patches) {
    const Moment moment{first, second, 0.0F};
    PatchPoints points{first, second, moment, JPH::Vec3::sZero(), false};
    for (const auto& [arm, normal, gap_m] : heard) {
        points.add({arm, arm + normal * gap_m, normal, -gap_m, {}, {}, {}}, 0.0F);
    }
    points.make_patches({}, [&](const JPH::CollideShapeResult&) { return friction; }, patches);
}

} // namespace crushform::jolt::detail
