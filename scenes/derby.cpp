#include "scenes/derby.hpp"

#include <glm/ext/quaternion_trigonometric.hpp>

#include <numbers>

namespace crushform::scenes {
namespace {

constexpr float full_turn = 2 * std::numbers::pi_v<float>;
constexpr Vec3 up{0.0F, 1.0F, 0.0F};
constexpr int wall_sections = 16;

} // namespace

Driving DerbyDriver::decide(const Stage& stage) {
    const float now_s = stage.time_s();
    if (now_s >= bored_s_) {
        const auto& cars = stage.cars();
        const std::size_t pick = random_() % (cars.size() - 1);
        prey_ = (cars[pick].get() == car_ ? cars.back() : cars[pick]).get();
        bored_s_ = now_s + 3.0F + 3.0F * chance();
    }
    return chase(stage, prey_);
}

Driving DerbyDriver::chase(const Stage& stage, const Car* prey) {
    const float now_s = stage.time_s();
    if (prey == nullptr) {
        moving_s_ = now_s + 1.0F;
        return {.brake = 1.0F};
    }
    if (glm::length(car_->velocity()) > 1.5F) {
        moving_s_ = std::max(moving_s_, now_s);
    } else if (now_s > moving_s_ + 1.0F) {
        backing_until_s_ = now_s + 1.5F + chance();
        moving_s_ = backing_until_s_ + 1.0F;
    }
    const Vec3 aim =
        glm::conjugate(car_->pose().rotation) * (prey->center() + 0.3F * prey->velocity() - car_->center());
    const float steering = glm::clamp(-2.0F * aim.x / std::max(aim.z, 0.1F), -1.0F, 1.0F);
    const float way = now_s < backing_until_s_ ? -1.0F : 1.0F;
    return {.throttle = way, .steering = way * steering};
}

float arena_radius_m(const Rig& rig, int cars) {
    const Vec3 size = rig.bounds().size();
    return std::max(2.5F * static_cast<float>(cars) * size.x / full_turn, 2.5F * size.z) + 1.5F * size.z;
}

void build_arena(Stage& stage, const Rig& rig, int cars, const Vec3& origin) {
    const float radius_m = arena_radius_m(rig, cars);
    const Vec3 half{1.1F * radius_m * std::tan(full_turn / wall_sections / 2), rig.bounds().max.y, 0.75F};
    for (int section = 0; section < wall_sections; ++section) {
        const Quat turn = glm::angleAxis(full_turn * static_cast<float>(section) / wall_sections, up);
        stage.add_obstacle(
            {.pose = {origin + turn * Vec3{0.0F, half.y, radius_m + half.z}, turn}, .half_extents = half});
    }
}

Pose starting_pose(const Rig& rig, int car, int cars, const Vec3& origin) {
    const Quat turn = glm::angleAxis(full_turn * static_cast<float>(car) / static_cast<float>(cars), up);
    return {origin + turn * Vec3{0.0F, 0.0F, rig.bounds().size().z - arena_radius_m(rig, cars)}, turn};
}

Result<Script> derby(const Setup& setup) {
    build_arena(setup.stage, *setup.rig, setup.cars, setup.origin);
    std::vector<DerbyDriver> drivers;
    for (int i = 0; i < setup.cars; ++i) {
        const Pose pose = starting_pose(*setup.rig, i, setup.cars, setup.origin);
        const Result<Car*> car = i == 0 ? Result<Car*>{&setup.car} : setup.stage.add_car(setup.rig, pose);
        if (!car) {
            return car.error();
        }
        (*car)->place(pose);
        drivers.emplace_back(**car, setup.seed * 1000 + i);
    }
    return Script{[&stage = setup.stage, drivers = std::move(drivers)]() mutable {
        for (DerbyDriver& driver : drivers) {
            driver.car().drive(driver.decide(stage));
        }
    }};
}

} // namespace crushform::scenes
