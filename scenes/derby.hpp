#pragma once

#include "scenes/scenarios.hpp"

#include <random>

namespace crushform::scenes {

/// Chases one car at a time, and backs off when stuck.
class DerbyDriver {
public:
    /// With a `sight_m`, it prefers the cars that are that near.
    DerbyDriver(Car& car, std::uint64_t seed, float sight_m = 0.0F) : car_(&car), sight_m_(sight_m), random_(seed) {}

    [[nodiscard]] Car& car() const { return *car_; }
    /// Call it before each step of a stage that has two cars or more.
    Driving decide(const Stage& stage) { return decide(stage, stage.time_s()); }
    Driving decide(const Stage& stage, float now_s);
    /// The same with a prey that the caller has chosen. With none, it brakes.
    Driving chase(const Stage& stage, const Car* prey) { return steer_at(prey, stage.time_s()); }

private:
    Driving steer_at(const Car* prey, float now_s);
    const Car* choose_prey(const Stage& stage);
    /// The standard's distributions differ between libraries; its engines do not.
    float chance() { return static_cast<float>(random_() % 1000) / 1000.0F; }

    Car* car_;
    float sight_m_;
    const Car* prey_ = nullptr;
    std::mt19937_64 random_;
    float bored_s_ = 0.0F;
    float moving_s_ = 1.0F;
    float backing_until_s_ = 0.0F;
};

/// From the middle of a derby's round arena to its wall.
float arena_radius_m(const Rig& rig, int cars);
void build_arena(Stage& stage, const Rig& rig, int cars, const Vec3& origin = Vec3{0.0F});
/// A place in the ring.
Pose starting_pose(const Rig& rig, int car, int cars, const Vec3& origin = Vec3{0.0F});

/// Builds an arena with as much room for each car as a ring of sixteen has, and scatters two or more cars over it.
Result<std::vector<DerbyDriver>> fill_arena(Stage& stage, const std::shared_ptr<const Rig>& rig, int cars);

/// Sets the cars in a ring facing inward, each with a driver who rams the others.
Result<Script> derby(const Setup& setup);

} // namespace crushform::scenes
