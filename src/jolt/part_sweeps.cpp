#include "jolt/part_sweeps.hpp"

#include "jolt/pair_filter.hpp"
#include "jolt/scratch.hpp"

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

std::size_t PartSweeps::begin(float dt_s) {
    dt_s_ = dt_s;
    asked_ = world_.part_sweeps();
    touches_.resize(std::max(touches_.size(), asked_.size()));
    starts_.clear();
    for (std::size_t i = 0; i <= asked_.size(); ++i) {
        if (i == 0 || i == asked_.size() || asked_[i].body != asked_[i - 1].body) {
            starts_.push_back(i);
        }
    }
    return starts_.size() - 1;
}

std::optional<PartSweeps::Swept> PartSweeps::prepare(const PartSweep& asked, Chassis& chassis) const {
    const std::optional<ColliderPiece> hull = world_.part_hull(asked.body, asked.part);
    const PartStatus part = world_.part(asked.body, asked.part);
    if (!hull || part.fallen) {
        return std::nullopt;
    }
    const JPH::Shape& shape = chassis.part_shape(asked.part, *hull);
    const JPH::Body& own = *chassis.body();
    const JPH::Vec3 arm = chassis.arm_to(own.GetRotation(), part.pose.apply(from_jolt(shape.GetCenterOfMass())));
    const HullProbe probe{.shape = &shape,
                          .center = own.GetCenterOfMassPosition() + arm,
                          .rotation =
                              (chassis.body_rotation(own.GetRotation()) * to_jolt(part.pose.rotation)).Normalized(),
                          .velocity = velocity_of(own).at(arm),
                          .from_s = part.held ? 0.0F : -dt_s_};
    const float reach_m = std::max(asked.reach_m, asked.vehicle_reach_m) + asked.lookahead_s * probe.velocity.Length();
    return Swept{&asked, probe, probe.bounds(reach_m), part.held};
}

void PartSweeps::find(const Swept& swept, const JPH::Body& own, const JPH::Body& other, HullTouches& touches) const {
    const PartSweep& asked = *swept.asked;
    const HullProbe& probe = swept.probe;
    const bool is_vehicle = channels_.is_vehicle(other);
    const float speed_mps = (other.GetPointVelocity(probe.center) - probe.velocity).Length();
    const std::size_t before = touches.size();
    auto hit = probe.touch(other, fleet_, is_vehicle,
                           is_vehicle ? asked.vehicle_reach_m + asked.lookahead_s * speed_mps : asked.reach_m, touches);
    if (hit && !fleet_.parts.contains(other.GetID())) {
        const JPH::Vec3 arm{probe.center - own.GetCenterOfMassPosition()};
        hit->mContactPointOn1 += arm;
        hit->mContactPointOn2 += arm;
        // What the game lets the vehicle through, its parts pass through too.
        touches.resize(PairFilter{physics_, listener_, own, other}.accepts(*hit) ? touches.size() : before);
    }
}

void PartSweeps::sweep(std::size_t vehicle) {
    Chassis* chassis = fleet_.find(asked_[starts_[vehicle]].body);
    const bool is_there = chassis != nullptr && chassis->body() != nullptr && world_.contains(chassis->id());
    Scratch<16384> scratch;
    std::pmr::vector<Swept> parts{&scratch};
    parts.reserve(starts_[vehicle + 1] - starts_[vehicle]);
    JPH::AABox around;
    float span_s = dt_s_;
    for (std::size_t i = starts_[vehicle]; i < starts_[vehicle + 1]; ++i) {
        touches_[i].clear();
        if (const std::optional<Swept> swept = is_there ? prepare(asked_[i], *chassis) : std::nullopt) {
            parts.push_back(*swept);
            around.Encapsulate(swept->box);
            span_s = std::max(span_s, asked_[i].lookahead_s - swept->probe.from_s);
        }
    }
    if (parts.empty()) {
        return;
    }
    const JPH::Body& own = *chassis->body();
    std::pmr::vector<const JPH::Body*> near{&scratch};
    fleet_.find_near(physics_, around, own.GetObjectLayer(), span_s, near);
    std::erase_if(near, [&](const JPH::Body* other) {
        return other == &own || !channels_.blocks(*other) ||
               !(fleet_.parts.contains(other->GetID()) || PairFilter{physics_, listener_, own, *other}.allows_touch());
    });
    HullTouches found{&scratch};
    found.reserve(64);
    for (const Swept& swept : parts) {
        found.clear();
        for (const JPH::Body* other : near) {
            if (fleet_.comes_into(*other, swept.box, swept.asked->lookahead_s - swept.probe.from_s)) {
                find(swept, own, *other, found);
            }
        }
        if (!found.empty()) {
            translate(swept, *chassis, found, touches_[swept.asked - asked_.data()]);
        }
    }
}

void PartSweeps::report() {
    for (std::size_t i = 0; i < asked_.size(); ++i) {
        if (!touches_[i].empty()) {
            world_.report_touches(asked_[i].body, asked_[i].part, touches_[i]);
        }
    }
}

void PartSweeps::translate(const Swept& swept, const Chassis& chassis, const HullTouches& found,
                           std::vector<PartTouch>& touches) const {
    const JPH::Body& own = *chassis.body();
    const JPH::Quat turn = own.GetRotation();
    const JPH::Vec3 arm = chassis.arm_to(
        turn, world_.part(chassis.id(), swept.asked->part).pose.apply(from_jolt(swept.probe.shape->GetCenterOfMass())));
    const Twist velocity = velocity_of(own);
    const JPH::Vec3 up = -physics_.GetGravity().NormalizedOr(JPH::Vec3::sZero());
    const JPH::Vec3 outward =
        swept.probe.rotation *
        to_jolt(world_.rig(chassis.id()).def().parts[swept.asked->part].outward.value_or(Vec3{0.0F}));
    for (const HullTouch& touch : found) {
        const bool is_holding_scenery = swept.is_held && !touch.is_vehicle;
        // A bumper that sags to the road can lie down on it; a door that the car lies on cannot.
        if (is_holding_scenery && touch.normal.Dot(up) > facing && touch.normal.Dot(outward) > -facing) {
            continue;
        }
        const float allowed_m = touch.is_vehicle && !swept.is_held ? std::clamp(touch.depth_m, 0.0F, pinch_m) : 0.0F;
        touches.push_back(
            {.point = chassis.to_body_point(turn, arm + touch.arm),
             .normal = chassis.to_body_direction(turn, touch.normal),
             .depth_m = touch.depth_m - (is_holding_scenery ? resting_depth_m : allowed_m),
             .velocity_mps = chassis.to_body_direction(turn, touch.velocity - velocity.at(arm + touch.arm)),
             .is_vehicle = touch.is_vehicle});
    }
}

} // namespace crushform::jolt::detail
