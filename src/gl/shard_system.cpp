#include <crushform/gl.hpp>

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>
#include <random>

namespace crushform::gl {
namespace {

constexpr float gravity_mps2 = 9.81F;
constexpr float drag_per_m = 0.06F;
constexpr float bounciness = 0.25F;
constexpr float friction = 0.7F;
/// A shard that lands slower than this slides.
constexpr float least_bounce_mps = 0.6F;
constexpr float shrink_s = 1.0F;
constexpr float longest_step_s = 1.0F / 60;
/// Of the middle of a lying shard, as a share of its size. It leaves room for one to lie askew and catch the light.
constexpr float lying_height = 0.25F;

/// The standard distributions differ between libraries.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : engine_(seed) {}

    float share() { return static_cast<float>(engine_() >> 40U) / 16'777'216.0F; }
    float either_way() { return 2 * share() - 1; }
    Vec3 vector() { return Vec3{either_way(), either_way(), either_way()}; }

private:
    std::mt19937_64 engine_;
};

int choose_slot(const ShardBurst& burst, float share) {
    int chosen = 0;
    for (int slot = 0; slot < shard_mesh_slots && share >= 0; ++slot) {
        chosen = burst.shares[slot] > 0 ? slot : chosen;
        share -= burst.shares[slot];
    }
    return chosen;
}

bool is_finite(const ShardBurst& burst, const Motion& body) {
    const Vec3 sum = body.pose.apply(burst.center + burst.half_along + burst.half_across + burst.normal) +
                     body.velocity_mps + body.angular_velocity_radps + burst.speed_mps + burst.size_m;
    return std::isfinite(sum.x + sum.y + sum.z);
}

Quat turn_by(const Vec3& angle_rad) {
    const float size = glm::length(angle_rad);
    return size > 0 ? glm::angleAxis(size, angle_rad / size) : Pose{}.rotation;
}

} // namespace

void ShardSystem::add(const ShardBurst& burst, const Motion& body) {
    if (burst.system != built_in_shard_system || !is_finite(burst, body)) {
        return;
    }
    Dice dice{burst.seed};
    for (int count = std::min(burst.count, max_shards); count > 0; --count) {
        Vec3 start = burst.center + burst.half_along * dice.either_way();
        start += burst.half_across * dice.either_way();
        const Vec3 arm = body.pose.rotation * start;
        Vec3 away = burst.normal + 0.55F * dice.vector();
        away *= burst.speed_mps * (0.1F + 0.9F * dice.share() * dice.share()) / std::max(glm::length(away), 1.0F);
        // Most are crumbs, and a few are clumps that held together.
        const float size_m = burst.size_m * (0.55F + 1.6F * std::pow(dice.share(), 4.0F));
        shards_.push_back({.pose = {body.pose.position + arm, turn_by(3.0F * dice.vector())},
                           .size_m = size_m,
                           .slot = choose_slot(burst, dice.share())});
        flights_.push_back({.velocity_mps = body.velocity_mps + glm::cross(body.angular_velocity_radps, arm) +
                                            body.pose.rotation * away,
                            .spin_radps = 18.0F * dice.vector(),
                            .full_size_m = size_m});
    }
    drop_oldest(std::ssize(shards_) - max_shards);
}

void ShardSystem::Flight::advance(Shard& shard, float dt_s) {
    velocity_mps.y -= gravity_mps2 * dt_s;
    velocity_mps /= 1 + drag_per_m * glm::length(velocity_mps) * dt_s;
    shard.pose.position += velocity_mps * dt_s;
    shard.pose.rotation = glm::normalize(turn_by(spin_radps * dt_s) * shard.pose.rotation);
    if (shard.pose.position.y > lying_height * full_size_m) {
        return;
    }
    shard.pose.position.y = lying_height * full_size_m;
    const float landing_mps = std::max(-velocity_mps.y, 0.0F);
    const float sliding_mps = std::hypot(velocity_mps.x, velocity_mps.z);
    const float kept = std::max(1 - friction * landing_mps / std::max(sliding_mps, 1e-6F), 0.0F);
    velocity_mps *= kept;
    velocity_mps.y = landing_mps > least_bounce_mps ? bounciness * landing_mps : 0.0F;
    if (landing_mps <= least_bounce_mps && spin_radps != Vec3{0.0F}) {
        shard.pose.rotation = turn_by({0.0F, spin_radps.y, 0.0F}) * turn_by(0.015F * spin_radps);
        spin_radps = Vec3{0.0F};
    }
    at_rest = velocity_mps == Vec3{0.0F};
}

void ShardSystem::step(float dt_s) {
    if (std::isnan(dt_s) || dt_s <= 0) {
        return;
    }
    dt_s = std::min(dt_s, life_s);
    const int steps = static_cast<int>(std::ceil(dt_s / longest_step_s));
    for (std::size_t index = 0; index < shards_.size(); ++index) {
        Flight& flight = flights_[index];
        for (int step = 0; step < steps && !flight.at_rest; ++step) {
            flight.advance(shards_[index], dt_s / static_cast<float>(steps));
        }
        flight.age_s += dt_s;
        shards_[index].size_m = flight.full_size_m * std::min((life_s - flight.age_s) / shrink_s, 1.0F);
    }
    drop_oldest(std::ranges::count_if(flights_, [](const Flight& flight) { return flight.age_s >= life_s; }));
}

void ShardSystem::drop_oldest(std::ptrdiff_t count) {
    if (count > 0) {
        shards_.erase(shards_.begin(), shards_.begin() + count);
        flights_.erase(flights_.begin(), flights_.begin() + count);
    }
}

} // namespace crushform::gl
