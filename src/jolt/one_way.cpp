#include "jolt/one_way.hpp"

#include "jolt/scratch.hpp"

#include <algorithm>

namespace crushform::jolt::detail {
namespace {

constexpr int rounds = 16;
constexpr float part_friction = 0.5F;
/// An overlap is undone over this long, and no faster than this.
constexpr float easing_s = 0.1F;
constexpr float fastest_lift_mps = 0.5F;
/// A wedge would shoot a part out at any speed, so it is kept to this many times that of what pushes it.
constexpr float most_gain = 1.2F;

/// One touch, and the impulses that it has given so far.
struct Support {
    const HullTouch* touch;
    /// The least speed at which the two may part.
    float parting_mps;
    float pushed_ns = 0.0F;
    JPH::Vec3 rubbed_ns = JPH::Vec3::sZero();

    void solve(const Mover& part, Twist& velocity) {
        const auto mass_along = [&](JPH::Vec3Arg way) {
            return 1.0F / part.response(way, touch->arm).at(touch->arm).Dot(way);
        };
        const JPH::Vec3& normal = touch->normal;
        const float short_mps = parting_mps - (velocity.at(touch->arm) - touch->velocity).Dot(normal);
        if (short_mps <= 0 && pushed_ns <= 0) {
            return;
        }
        const float push_ns = std::max(short_mps * mass_along(normal), -pushed_ns);
        pushed_ns += push_ns;
        velocity = velocity + part.response(normal * push_ns, touch->arm);

        JPH::Vec3 slip = velocity.at(touch->arm) - touch->velocity;
        slip -= normal * slip.Dot(normal);
        JPH::Vec3 rub_ns = rubbed_ns - slip * mass_along(slip.NormalizedOr(normal));
        rub_ns *= std::min(part_friction * pushed_ns / std::max(rub_ns.Length(), 1e-12F), 1.0F);
        velocity = velocity + part.response(rub_ns - rubbed_ns, touch->arm);
        rubbed_ns = rub_ns;
    }
};

float parting_speed_mps(const HullTouch& touch, std::span<const HullTouch> all, float dt_s) {
    if (touch.depth_m < 0) {
        return touch.depth_m / dt_s;
    }
    // An overlap that has nowhere to go would only tremble.
    const bool is_pinned = std::ranges::any_of(all, [&](const HullTouch& other) {
        return other.depth_m > -one_way_slop_m && other.normal.Dot(touch.normal) < -0.5F;
    });
    const float excess_m = touch.depth_m - (touch.is_vehicle ? one_way_slop_m : sunken_m / 2);
    return is_pinned ? 0.0F : std::clamp(excess_m / std::max(easing_s, dt_s), 0.0F, fastest_lift_mps);
}

} // namespace

Twist yield_to(std::span<const HullTouch> touches, const Mover& part, JPH::Vec3Arg gravity, float dt_s) {
    Twist velocity{part.velocity.linear + gravity * dt_s, part.velocity.angular};
    float most_mps = velocity.linear.Length() + part.rim_speed_mps();
    Scratch<4096> scratch;
    std::pmr::vector<Support> supports{&scratch};
    supports.reserve(touches.size());
    for (const bool is_vehicle : {true, false}) {
        for (const HullTouch& touch : touches) {
            if (touch.is_vehicle == is_vehicle) {
                supports.push_back({&touch, parting_speed_mps(touch, touches, dt_s)});
                most_mps = std::max(most_mps, most_gain * touch.velocity.Length() + fastest_lift_mps);
            }
        }
    }
    for (int round = 0; round < rounds; ++round) {
        for (Support& support : supports) {
            support.solve(part, velocity);
        }
    }
    velocity = velocity * std::min(most_mps / std::max(velocity.linear.Length(), 1e-6F), 1.0F);
    return {velocity.linear - gravity * dt_s, velocity.angular};
}

} // namespace crushform::jolt::detail
