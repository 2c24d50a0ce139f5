#include "jolt/part_sweeps.hpp"

#include "jolt/pair_filter.hpp"

#include <utility>

namespace crushform::jolt::detail {
namespace {

/// Jolt lets bodies rest this far in each other, so a wall that is no deeper in a part does not occupy its place.
constexpr float resting_depth_m = 0.02F;
/// A vehicle that is no deeper in a swinging part stops it without pushing it back. One that is pinched from two sides
/// would else flutter.
constexpr float pinch_m = 0.012F;
/// Ground is no steeper than this cosine (45°), and a part faces what has a greater one with its outside.
constexpr float facing = 0.7F;

} // namespace

void PartSweeps::report_touches(float dt_s) {
    const Shapes known = std::exchange(shapes_, {});
    for (const PartSweep& asked : world_.part_sweeps()) {
        const auto owner =
            std::ranges::find_if(fleet_.vehicles, [&](const auto& entry) { return entry.second->id() == asked.body; });
        if (owner == fleet_.vehicles.end() || owner->second->body() == nullptr || !world_.contains(asked.body)) {
            continue;
        }
        if (const std::optional<ColliderPiece> hull = world_.part_hull(asked.body, asked.part)) {
            const auto found = known.find(hull->key);
            const auto& shape = shapes_[hull->key] = found != known.end() ? found->second : piece_shape(*hull);
            sweep(asked, *owner->second, *shape, dt_s);
        }
    }
}

std::vector<HullTouch> PartSweeps::find(const PartSweep& sweep, const JPH::Body& own, const HullProbe& probe) const {
    const JPH::AABox box =
        probe.bounds(std::max(sweep.reach_m, sweep.vehicle_reach_m) + sweep.lookahead_s * probe.velocity.Length());
    std::vector<HullTouch> touches;
    for (const JPH::Body* other :
         bodies_near(physics_, fleet_, box, own.GetObjectLayer(), sweep.lookahead_s - probe.from_s)) {
        const bool is_part = fleet_.parts.contains(other->GetID());
        const PairFilter filter{physics_, listener_, own, *other};
        if (other == &own || !channels_.blocks(*other) || !(is_part || filter.allows_touch())) {
            continue;
        }
        const bool is_vehicle = channels_.is_vehicle(*other);
        const float speed_mps = (other->GetPointVelocity(probe.center) - probe.velocity).Length();
        const std::size_t before = touches.size();
        auto hit =
            probe.touch(*other, fleet_, is_vehicle,
                        is_vehicle ? sweep.vehicle_reach_m + sweep.lookahead_s * speed_mps : sweep.reach_m, touches);
        if (hit && !is_part) {
            const JPH::Vec3 arm{probe.center - own.GetCenterOfMassPosition()};
            hit->mContactPointOn1 += arm;
            hit->mContactPointOn2 += arm;
            // What the game lets the vehicle through, its parts pass through too.
            touches.resize(filter.accepts(*hit) ? touches.size() : before);
        }
    }
    return touches;
}

void PartSweeps::sweep(const PartSweep& sweep, const Chassis& chassis, const JPH::Shape& shape, float dt_s) {
    const PartStatus part = world_.part(sweep.body, sweep.part);
    if (part.fallen) {
        return;
    }
    const JPH::Body& own = *chassis.body();
    const JPH::Quat turn = own.GetRotation();
    const JPH::Vec3 arm = chassis.arm_to(turn, part.pose.apply(from_jolt(shape.GetCenterOfMass())));
    const Twist velocity = velocity_of(own);
    const HullProbe probe{.shape = &shape,
                          .center = own.GetCenterOfMassPosition() + arm,
                          .rotation = to_jolt(chassis.motion().pose.rotation * part.pose.rotation).Normalized(),
                          .velocity = velocity.at(arm),
                          .from_s = part.held ? 0.0F : -dt_s};
    const JPH::Vec3 up = -physics_.GetGravity().NormalizedOr(JPH::Vec3::sZero());
    const JPH::Vec3 outward =
        probe.rotation * to_jolt(world_.rig(sweep.body).def().parts[sweep.part].outward.value_or(Vec3{0.0F}));

    std::vector<PartTouch> touches;
    for (const HullTouch& touch : find(sweep, own, probe)) {
        const bool is_holding_scenery = part.held && !touch.is_vehicle;
        // A bumper that sags to the road can lie down on it; a door that the car lies on cannot.
        if (is_holding_scenery && touch.normal.Dot(up) > facing && touch.normal.Dot(outward) > -facing) {
            continue;
        }
        const float allowed_m = touch.is_vehicle && !part.held ? std::clamp(touch.depth_m, 0.0F, pinch_m) : 0.0F;
        touches.push_back(
            {.point = chassis.to_body_point(turn, arm + touch.arm),
             .normal = chassis.to_body_direction(turn, touch.normal),
             .depth_m = touch.depth_m - (is_holding_scenery ? resting_depth_m : allowed_m),
             .velocity_mps = chassis.to_body_direction(turn, touch.velocity - velocity.at(arm + touch.arm)),
             .is_vehicle = touch.is_vehicle});
    }
    world_.report_touches(sweep.body, sweep.part, touches);
}

} // namespace crushform::jolt::detail
