#include "parts.hpp"

namespace crushform::test {
namespace {

/// Opens the door, if it is to be, and waits either way.
void open_door(Yard& yard, bool opens = true) {
    if (opens) {
        yard.world.open_part(yard.car.body(), yard.door);
    }
    yard.wait(0.7F);
}

/// What a door does over a while, and where the cars go.
struct Swing {
    Swing(Yard& yard, float seconds) {
        for (int step = 0; step < static_cast<int>(seconds * 60); ++step) {
            yard.step();
            least_rad = std::min(least_rad, yard.status(yard.door).angle_rad);
            for (const auto& car : yard.stage.cars()) {
                paths.push_back(car->pose().apply(sedan().rig->bounds().max));
            }
        }
    }

    [[nodiscard]] float farthest_from_m(const Swing& other) const {
        float farthest_m = 0.0F;
        for (std::size_t i = 0; i < paths.size(); ++i) {
            farthest_m = std::max(farthest_m, glm::distance(paths[i], other.paths.at(i)));
        }
        return farthest_m;
    }

    float least_rad = 9.0F;
    std::vector<Vec3> paths;
};

/// Plays a scene with the door open and with it shut, and expects the same paths. Returns the door's least angle.
template <typename Scene>
float swing_unfelt(float seconds, Scene scene) {
    std::vector<Swing> swings;
    for (const bool opens : {true, false}) {
        Yard yard;
        open_door(yard, opens);
        EXPECT_NEAR(yard.status(yard.door).angle_rad, opens ? *def_of(yard.door).open_angle_rad : 0.0F, 0.05F);
        scene(yard);
        swings.emplace_back(yard, seconds);
    }
    EXPECT_LT(swings[0].farthest_from_m(swings[1]), 0.001F);
    return swings[0].least_rad;
}

TEST(SwingingParts, OpenDoorSwingsShutUnderAcceleration) {
    EXPECT_GT(swing_unfelt(3, [](Yard& yard) { yard.car.drive({.brake = 1}); }), 0.8F);
    EXPECT_LT(swing_unfelt(3, [](Yard& yard) { yard.car.drive({.throttle = 1}); }), 0.01F);
}

TEST(SwingingParts, WallStopsAnOpeningDoor) {
    Yard yard;
    const float wall_x = sedan().rig->bounds().max.x + 0.3F;
    yard.stage.add_obstacle({.pose = {{wall_x + 0.5F, 1, 0}}, .half_extents = {0.5F, 1, 5}});
    open_door(yard);
    yard.wait(1);
    EXPECT_EQ(yard.status(yard.door).state, PartState::swinging);
    EXPECT_NEAR(yard.bounds(yard.door).max.x, wall_x, 0.02F);
    EXPECT_LT(glm::length(yard.car.pose().position * Vec3{1, 0, 1}), 0.001F);
}

TEST(SwingingParts, OpenDoorThatMeetsAWallDoesNotThrowTheCar) {
    for (const float speed_mps : {2.0F, 25.0F}) {
        const float least_rad = swing_unfelt(2, [&](Yard& yard) {
            yard.stage.add_obstacle(
                {.pose = {{sedan().rig->bounds().max.x + 0.6F, 1, 5}}, .half_extents = {0.5F, 1, 3}});
            yard.car.place(yard.car.pose(), {0, 0, speed_mps});
        });
        EXPECT_LT(least_rad, 0.4F) << speed_mps;
    }
}

TEST(SwingingParts, PassingCarPushesADoorShutAndFeelsNothing) {
    const float least_rad = swing_unfelt(3, [](Yard& yard) {
        yard.car.drive({.brake = 1});
        ASSERT_TRUE(
            yard.stage.add_car(sedan().rig, {{sedan().rig->bounds().size().x + 0.45F, 0, 5}, yaw(180)}, {0, 0, -3}));
    });
    EXPECT_LT(least_rad, 0.05F);
}

/// How long a hanging bumper stays on at 40 km/h, up to a minute. The bumps lie across the road, or only under the
/// wheels on the side that it hangs from.
float bumper_lasts_s(float bump_m, bool one_sided, float jolt_boost) {
    Yard yard{settings_with("loose_parts.jolt_boost", jolt_boost)};
    const int bumper = front_left(PartKind::bumper);
    const float across_m = std::copysign(0.8F, def_of(bumper).pin->x);
    for (int bump = 0; bump < 170 && bump_m > 0; ++bump) {
        const float along_m = 8 + 4 * static_cast<float>(bump) + 0.4F * static_cast<float>(bump % 3);
        yard.stage.add_obstacle(
            {.pose = {{across_m, 0, along_m}}, .half_extents = {one_sided ? 0.3F : 3.0F, bump_m, 1}});
    }
    yard.world.loosen_part(yard.car.body(), bumper);
    yard.car.place({}, {0, 0, 11});
    while (yard.status(bumper).state == PartState::swinging && yard.stage.time_s() < 60) {
        yard.car.drive({.throttle = yard.car.velocity().z < 11 ? 0.6F : 0.0F,
                        .steering = yard.car.velocity().x * 0.1F + yard.car.center().x * 0.05F});
        yard.step();
    }
    for (const PartEvent& event : yard.world.events().parts) {
        EXPECT_EQ(event.reason, PartReason::shaking) << jolt_boost;
    }
    return yard.stage.time_s();
}

TEST(SwingingParts, HangingBumperShakesOffOnARoughRoadAndSoonerWithJoltBoost) {
    EXPECT_GE(bumper_lasts_s(0, false, 0), 60) << "on a smooth road it stays";
    EXPECT_TRUE(is_between(bumper_lasts_s(0.06F, false, 0), 2, 40));
    // Bumps that strike the dragging end fling it whatever the boost, so these miss it.
    const float boosted_s = bumper_lasts_s(0.1F, true, 2);
    EXPECT_LT(boosted_s, 0.8F * bumper_lasts_s(0.1F, true, 0));
    EXPECT_LT(bumper_lasts_s(0.1F, true, 5), 0.8F * boosted_s);
}

TEST(SwingingParts, TenMinutesParkedOnTheFlatOrOnASlopeChangeNothing) {
    for (const float slope_deg : {0.0F, 12.0F}) {
        Yard yard;
        const Quat tilt = glm::angleAxis(glm::radians(slope_deg), glm::normalize(Vec3{1, 0, 1}));
        yard.stage.add_obstacle(
            {.pose = {Vec3{0, 3, 0} - tilt * Vec3{0, 0.5F, 0}, tilt}, .half_extents = {9, 0.5F, 9}});
        yard.car.place({{0, 3, 0}, tilt});
        yard.car.drive({.brake = 1});
        yard.world.loosen_part(yard.car.body(), yard.door);
        yard.world.loosen_part(yard.car.body(), front_left(PartKind::bumper));
        const std::uint64_t hash = yard.world.state_hash(yard.car.body());
        dents_over(yard.stage, yard.car, 600, 30);
        EXPECT_EQ(yard.world.state_hash(yard.car.body()), hash) << slope_deg;
        EXPECT_EQ(yard.status(yard.door).state, PartState::swinging) << slope_deg;
    }
}

} // namespace
} // namespace crushform::test
