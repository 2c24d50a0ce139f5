#include "core/parts/rules.hpp"

#include "core/math/pose.hpp"

namespace crushform::detail {
namespace {

/// Something this deep in a part that cannot give way tears it off.
constexpr float tearing_depth_m = 0.05F;
/// A part springs out of its place at this speed, and a lid at more, so that it topples clear of the body.
constexpr float spring_out_mps = 0.7F;
constexpr float spring_up_mps = 1.3F;
constexpr float topple_radps = 1.2F;
/// A hinge that tears takes most of the swing with it.
constexpr float fastest_tip_mps = 2.0F;

} // namespace

MountCrush::MountCrush(const PartDef& def, const Profile& profile, const Lattice* dents) {
    const float pin_m = glm::distance(dented(dents, *def.pin), *def.pin) / profile.part_strength;
    const float latch_m = glm::distance(dented(dents, *def.latch), *def.latch) / profile.part_strength;
    hangs_from_latch = def.kind == PartKind::bumper && pin_m > latch_m;
    loosening = (hangs_from_latch ? pin_m : latch_m) / *def.loosen_crush_m;
    detaching = std::min(pin_m, latch_m) / *def.detach_crush_m;
}

std::optional<Tear> find_tear(const Part& part, const PartDef& def, const Profile& profile, const HingeLoad& load,
                              const LoosePartSettings& settings) {
    if (part.age_s < settings.grace_s) {
        return std::nullopt;
    }
    const float blow = std::max(load.blow_mps * *def.mass_kg / *def.tear_impulse_ns, load.trapped_m / tearing_depth_m) /
                       profile.part_strength;
    const float shaking = part.hinge.travel_rad / *def.shake_off_rad / profile.part_strength;
    if (blow >= 1) {
        return Tear{PartReason::blow, blow};
    }
    return shaking >= 1 ? std::optional{Tear{PartReason::shaking, shaking}} : std::nullopt;
}

bool holds_in_place(const PartTouch& touch, const LoosePartSettings& settings) {
    // Ground and walls never move off, so a margin would hold a part beside one for ever.
    const float closing_mps = std::max(glm::dot(touch.velocity_mps, touch.normal), 0.0F);
    const float margin_m =
        touch.is_vehicle ? settings.hold_margin_cm / 100 + closing_mps * settings.hold_lookahead_s : 0.0F;
    return -touch.depth_m < margin_m;
}

Motion launch(const Part& part, const PartDef& def, const Pose& pose, const HingeFrame& frame, const Motion& body) {
    const float fastest_fall_radps = fastest_tip_mps / frame.radius_m;
    const Vec3 swing = frame.axis * std::clamp(part.hinge.speed_radps, -fastest_fall_radps, fastest_fall_radps);
    const Vec3 outward = pose.rotation * *def.outward;
    const Vec3 topple = glm::cross(Vec3{0, 1, 0}, outward) * topple_radps;
    const Vec3 center = pose.apply(def.bounds.center());
    const Vec3 at_center =
        glm::cross(swing, center - frame.pin) + outward * (spring_out_mps + spring_up_mps * std::max(outward.y, 0.0F));
    const Vec3 at_origin = at_center + glm::cross(swing + topple, pose.position - center);
    const Pose in_world = compose(body.pose, pose);
    return {in_world, velocity_at(body, in_world.position) + body.pose.rotation * at_origin,
            body.angular_velocity_radps + body.pose.rotation * (swing + topple)};
}

float sunk_m(const Part& part, const Vec3& down, const LoosePartSettings& settings) {
    if (!part.sinking_s || !part.hull) {
        return 0.0F;
    }
    const auto depth = [way = glm::conjugate(part.fallen.pose.rotation) * down](const Vec3& point) {
        return glm::dot(point, way);
    };
    const auto [top, bottom] = std::ranges::minmax(part.hull->points, {}, depth);
    return (depth(bottom) - depth(top)) *
           (*part.sinking_s < settings.sink_s ? *part.sinking_s / settings.sink_s : 1.0F);
}

} // namespace crushform::detail
