#include "scenes/proving_ground.hpp"

#include "scenes/handling.hpp"

#include <glm/ext/quaternion_trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace crushform::scenes {
namespace {

constexpr float pi = std::numbers::pi_v<float>;
constexpr Vec3 across{1.0F, 0.0F, 0.0F};
constexpr Vec3 up{0.0F, 1.0F, 0.0F};
constexpr Vec3 ahead{0.0F, 0.0F, 1.0F};
constexpr Vec3 parking{-28.0F, 0.0F, 42.0F};

/// Each of its calls lays out one lane.
struct Surveyor {
    void lane(std::string_view name, std::string_view title, float x, float length_m) {
        origin = {x, 0.0F, 0.0F};
        ground.stations.push_back({name, title, origin, length_m});
    }

    /// `foot` is under the middle of it, from the lane's start.
    void block(Finish finish, const Vec3& foot, const Vec3& size, float yaw_rad = 0.0F) {
        const Pose pose{origin + foot + up * (size.y / 2), glm::angleAxis(yaw_rad, up)};
        ground.fixtures.push_back({{.pose = pose, .half_extents = size / 2.0F}, finish});
    }

    void pole(Finish finish, const Vec3& middle, float radius_m, float length_m, const Quat& turn = Pose{}.rotation) {
        ground.fixtures.push_back(
            {{Obstacle::Kind::pole, {origin + middle, turn}, {radius_m, length_m / 2, radius_m}}, finish});
    }

    /// A slab that rises out of the ground at `toe`.
    void ramp(const Vec3& toe, float width_m, float length_m, float slope_rad) {
        const Vec3 half{width_m / 2, 1.2F, length_m / 2};
        const Quat tilt = glm::angleAxis(-slope_rad, across);
        const Pose pose{origin + toe + tilt * Vec3{0.0F, -half.y, half.z}, tilt};
        ground.fixtures.push_back({{.pose = pose, .half_extents = half}, Finish::timber});
    }

    void guard_rail() {
        const Quat slant = glm::angleAxis(0.15F, up);
        const Vec3 middle{-0.6F, 0.0F, 56.0F};
        block(Finish::steel, middle + 0.42F * up, {0.12F, 0.36F, 56.0F}, 0.15F);
        for (int post = -7; post <= 7; ++post) {
            block(Finish::steel, middle + slant * Vec3{-0.2F, 0.0F, 3.9F * static_cast<float>(post)},
                  {0.16F, 0.74F, 0.12F}, 0.15F);
        }
    }

    void rough_road() {
        block(Finish::kerb, {0.0F, 0.0F, 13.0F}, {8.0F, 0.1F, 2.4F});
        block(Finish::kerb, {2.2F, 0.0F, 22.0F}, {3.6F, 0.13F, 5.0F});
        const Quat lying = glm::angleAxis(pi / 2, ahead);
        for (int bump = 0; bump < 30; ++bump) {
            const auto n = static_cast<float>(bump);
            const float height_m = 0.07F + 0.03F * std::sin(2.4F * n);
            const Vec3 middle{bump % 2 == 0 ? 2.0F : -2.0F, height_m - 1.0F, 32.0F + 1.7F * n + 0.5F * std::sin(7 * n)};
            pole(Finish::rubble, middle, 1.0F, 4.0F, lying);
        }
    }

    void car_wash() {
        const Vec3 middle{0.0F, 0.0F, 24.0F};
        ground.car_wash = {origin + middle - Vec3{3.2F, 1.0F, 7.0F}, origin + middle + Vec3{3.2F, 4.0F, 7.0F}};
        for (const float z : {-7.0F, 0.0F, 7.0F}) {
            block(Finish::paint, middle + Vec3{3.9F, 0.0F, z}, {0.5F, 4.6F, 0.5F});
            block(Finish::paint, middle + Vec3{-3.9F, 0.0F, z}, {0.5F, 4.6F, 0.5F});
            block(Finish::paint, middle + Vec3{0.0F, 4.6F, z}, {8.3F, 0.5F, 0.5F});
        }
        ground.patches.push_back({"water", origin + middle, {3.6F, 7.0F}, 0.7F});
    }

    /// Open toward its lane.
    void ring() {
        constexpr int sections = 20;
        ground.ring_radius_m = 24.0F;
        ground.ring_center = origin + 48.0F * ahead;
        const float width_m = 2.08F * ground.ring_radius_m * std::tan(pi / sections);
        for (int section = 1; section < sections; ++section) {
            const float yaw_rad = pi + 2 * pi * static_cast<float>(section) / sections;
            const Vec3 foot = 48.0F * ahead + glm::angleAxis(yaw_rad, up) * ahead * (ground.ring_radius_m + 0.5F);
            block(section % 2 == 0 ? Finish::concrete : Finish::kerb, foot, {width_m, 1.3F, 1.0F}, yaw_rad);
        }
    }

    void surfaces() {
        struct Strip {
            std::string_view name;
            std::string_view title;
            float friction;
        };
        float x = 46.0F;
        for (const Strip& strip : {Strip{"mud", "Mud", 0.36F},
                                   {"dust", "Dust", 0.5F},
                                   {"snow", "Snow", 0.22F},
                                   {"gravel", "Gravel", 0.5F},
                                   {"grass", "Grass", 0.42F},
                                   {"water", "Water", 0.5F}}) {
            lane(strip.name, strip.title, x, 0.0F);
            ground.patches.push_back({std::string{strip.name}, origin + 62.0F * ahead, {6.0F, 54.0F}, strip.friction});
            x += 12.0F;
        }
    }

    void outer_wall() {
        origin = Vec3{0.0F};
        ground.field = {{-130.0F, 0.0F, -45.0F}, {130.0F, 0.0F, 165.0F}};
        const Vec3 size = ground.field.size();
        for (const float side : {-1.0F, 1.0F}) {
            const Vec3 middle = ground.field.center();
            block(Finish::concrete, middle + across * side * (size.x / 2 + 1), {2.0F, 2.0F, size.z + 4});
            block(Finish::concrete, middle + ahead * side * (size.z / 2 + 1), {size.x, 2.0F, 2.0F});
        }
    }

    ProvingGround ground;
    Vec3 origin{0.0F};
};

ProvingGround survey() {
    Surveyor plan;
    plan.lane("wall", "Wall", 0.0F, 34.0F);
    plan.block(Finish::hazard, {0.0F, 0.0F, 34.6F}, {6.0F, 2.2F, 1.2F});
    plan.lane("pole", "Pole", -14.0F, 34.0F);
    plan.pole(Finish::hazard, {0.0F, 2.0F, 34.0F}, 0.127F, 4.0F);
    plan.lane("parked-cars", "Parked cars", parking.x, 34.0F);
    plan.lane("guard-rail", "Guard rail", -44.0F, 28.0F);
    plan.guard_rail();
    plan.lane("ramps", "Ramps", -60.0F, 100.0F);
    plan.ramp({0.0F, 0.0F, 42.0F}, 7.0F, 9.0F, 0.21F);
    // Under one side of a car, it rolls it over.
    plan.ramp({1.5F, 0.0F, 104.0F}, 2.4F, 6.0F, 0.27F);
    plan.lane("rivals", "Rivals", -96.0F, 23.0F);
    plan.ring();
    plan.lane("rough-road", "Kerbs, bumps", 11.0F, 86.0F);
    plan.rough_road();
    plan.lane("spikes", "Spikes", 22.0F, 60.0F);
    plan.ground.spikes = {plan.origin + Vec3{-4.0F, -1.0F, 19.2F}, plan.origin + Vec3{4.0F, 0.1F, 20.8F}};
    plan.lane("car-wash", "Car wash", 33.0F, 17.0F);
    plan.car_wash();
    plan.surfaces();
    plan.outer_wall();
    return std::move(plan.ground);
}

bool is_within(const Bounds& bounds, const Vec3& point) {
    return glm::clamp(point, bounds.min, bounds.max) == point;
}

Pose first_pose(const Rig& rig, int car) {
    const ProvingGround& ground = proving_ground();
    const Vec3 size = rig.bounds().size();
    if (const int rival = car - (ProvingGround::cars - ProvingGround::rivals); rival >= 0) {
        const Quat turn = glm::angleAxis(static_cast<float>(rival - 1), up);
        return {ground.ring_center + turn * ahead * 15.0F, turn * glm::angleAxis(pi, up)};
    }
    if (car <= 1) {
        return car == 0 ? Pose{ground.stations.front().start} : Pose{parking, glm::angleAxis(pi / 2, up)};
    }
    // Behind the one that stands across the lane, a row that shows its tails and noses by turns.
    return {parking + Vec3{static_cast<float>(car - 3) * (size.x + 1.2F), 0.0F, 7.0F + size.z},
            glm::angleAxis(pi * static_cast<float>(car % 2), up)};
}

} // namespace

const ProvingGround& proving_ground() {
    static const ProvingGround ground = survey();
    return ground;
}

Status build_proving_ground(Stage& stage, const std::shared_ptr<const Rig>& rig) {
    for (const Fixture& fixture : proving_ground().fixtures) {
        stage.add_obstacle(fixture.obstacle);
    }
    for (const Patch& patch : proving_ground().patches) {
        stage.add_patch(patch);
    }
    for (int number = 0; number < ProvingGround::cars; ++number) {
        const Result<Car*> car = stage.add_car(rig, first_pose(*rig, number));
        if (!car) {
            return car.error();
        }
        make_lively(**car);
    }
    return {};
}

Pose free_start(const Stage& stage, const Car& car, const Station& station) {
    const Vec3 size = stage.world().rig(car.body()).bounds().size();
    for (int place = 0;; ++place) {
        const int row = place / 3;
        const Vec3 start = station.start + across * (std::array{0.0F, -1.0F, 1.0F}[place % 3] * (size.x + 1.2F)) -
                           ahead * (static_cast<float>(row) * (size.z + 2.0F));
        const auto is_in_the_way = [&](const std::unique_ptr<Car>& other) {
            const Bounds& bounds = stage.world().rig(other->body()).bounds();
            const Quat turn = other->pose().rotation;
            const Vec3 reach = glm::abs(turn * across) * bounds.size().x + glm::abs(turn * ahead) * bounds.size().z;
            const Vec3 gap = glm::abs(other->pose().apply(bounds.center()) - start) - (reach + size) / 2.0F;
            return other.get() != &car && std::max(gap.x, gap.z) < 0.3F;
        };
        if (std::ranges::none_of(stage.cars(), is_in_the_way)) {
            return {start};
        }
    }
}

void work_attractions(Stage& stage) {
    const ProvingGround& ground = proving_ground();
    World& world = stage.world();
    for (const auto& car : stage.cars()) {
        const BodyId body = car->body();
        const Pose pose = car->pose();
        const std::vector<WheelDef>& wheels = world.rig(body).def().wheels;
        for (int wheel = 0; wheel < std::ssize(wheels); ++wheel) {
            const Vec3 tread = pose.apply(wheels[wheel].center) - up * wheels[wheel].radius_m;
            if (is_within(ground.spikes, tread) && !world.wheel(body, wheel).punctured) {
                world.puncture(body, wheel);
            }
        }
        // Each wash is a message to every machine, so it comes a few times a second.
        constexpr int steps_between_washes = 12;
        if (is_within(ground.car_wash, pose.position) && std::lround(stage.time_s() * 60) % steps_between_washes == 0) {
            world.wash(body, {}, 0.3F);
            world.fill_dirt(body, DirtChannel::wet, 0.8F);
        }
    }
}

Driving drive_rival(const Stage& stage, DerbyDriver& rival) {
    const ProvingGround& ground = proving_ground();
    const Car* prey = nullptr;
    for (const auto& car : std::span{stage.cars()}.first(stage.cars().size() - ProvingGround::rivals)) {
        const auto away_m = [&](const Car& other) { return glm::distance(other.center(), rival.car().center()); };
        if (glm::distance(car->center(), ground.ring_center) < ground.ring_radius_m &&
            (prey == nullptr || away_m(*car) < away_m(*prey))) {
            prey = car.get();
        }
    }
    return rival.chase(stage, prey);
}

} // namespace crushform::scenes
