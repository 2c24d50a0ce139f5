#include "sedan.hpp"

namespace crushform::test {
namespace {

TEST(Resting, ParkedCarStandsAsModeledAndTakesNoDamage) {
    const scenes::Run run = play({.scenario = "parked"});
    EXPECT_EQ(run.hits(), 0);
    EXPECT_LT(glm::length(run.car().pose().position), 0.01F);
    for (std::size_t i = 0; i < sedan().rig->def().wheels.size(); ++i) {
        EXPECT_LT(glm::distance(run.car().wheels()[i].position, sedan().rig->def().wheels[i].center), 0.01F);
    }
}

TEST(Resting, LandingAJumpDoesNoDamage) {
    for (const int hz : {30, 60, 240}) {
        EXPECT_EQ(play({.scenario = "jump", .hz = hz}).hits(), 0) << hz;
    }
}

TEST(Resting, SpawningInTheGroundTeleportingAndResettingDoNoDamage) {
    scenes::Stage stage;
    stage.add_obstacle(wall_ahead(20.0F));
    scenes::Car& car = **stage.add_car(sedan().rig, {{0, -0.3F, 0}});
    EXPECT_EQ(dents_over(stage, car, 2), 0) << "spawned in the ground";
    EXPECT_NEAR(car.pose().position.y, 0, 0.05F);

    car.place({{0, 0, 0}}, {0, 0, 30});
    EXPECT_EQ(dents_over(stage, car, 0.5F), 0);
    car.place({{0, 0, 20.15F}});
    EXPECT_EQ(dents_over(stage, car, 2), 0) << "reset from full speed to a place slightly inside a wall";
    car.place({{300, 0, -500}, yaw(130)});
    EXPECT_EQ(dents_over(stage, car, 1), 0) << "teleported";
}

TEST(Resting, StackSettlesAndThenAThirdCarStillDentsIt) {
    scenes::Run run = play({.scenario = "stack"});
    EXPECT_LT(run.last_hit_s().value_or(0), 2.0F);
    EXPECT_GT(run.car(1).center().y, 1.4F) << "the twin stays on top";
    ASSERT_TRUE(run.stage().add_car(sedan().rig, {{6, 0, 0}, yaw(-90)}, {-14, 0, 0}));
    EXPECT_GT(dents_over(run.stage(), run.car(), 2), 0);
    EXPECT_GT(run.world().damage(run.car().body(), Zone::left).crush_m, 0.08F);
}

TEST(Resting, CarDroppedOnAnotherStopsDentingIt) {
    scenes::Stage stage;
    scenes::Car& below = **stage.add_car(sedan().rig);
    scenes::Car& above = **stage.add_car(sedan().rig, {{0, 2.3F, -0.3F}});
    below.drive({.brake = 1});
    above.drive({.brake = 1});
    EXPECT_GT(dents_over(stage, below, 2), 0);
    const std::uint64_t settled = stage.world().state_hash(above.body());
    EXPECT_EQ(dents_over(stage, below, 10), 0);
    EXPECT_EQ(stage.world().state_hash(above.body()), settled);
    EXPECT_GT(above.center().y, 1.2F);
}

TEST(Resting, CarPressedAgainstAWallAtFullThrottleStopsDenting) {
    for (const float hz : {30.0F, 240.0F}) {
        scenes::Stage stage;
        const scenes::Obstacle wall = wall_ahead(0.5F);
        stage.add_obstacle(wall);
        scenes::Car& car = **stage.add_car(sedan().rig, {}, {0, 0, 10});
        car.drive({.throttle = 1});
        EXPECT_GT(dents_over(stage, car, 2, hz), 0);
        EXPECT_EQ(dents_over(stage, car, 10, hz), 0) << hz;
        const float nose_z = car.pose().position.z + stage.world().deformed_bounds(car.body()).max.z;
        EXPECT_NEAR(nose_z, wall.pose.position.z - wall.half_extents.z, 0.06F) << hz;
    }
}

TEST(Resting, WreckOnItsRoofLiesOnTheGroundAndNotOnAir) {
    const scenes::Run run = play({.scenario = "drop"});
    float lowest_m = 9.0F;
    for (const auto& mesh : sedan().model.meshes) {
        for (const Vec3& rest : mesh.positions) {
            lowest_m = std::min(lowest_m, run.car().pose().apply(run.world().deform_point(run.car().body(), rest)).y);
        }
    }
    EXPECT_NEAR(lowest_m, 0, 0.06F);
}

TEST(Resting, CrushedCornerMakesTheCarPullToOneSide) {
    const auto drift_m = [](bool handling) {
        scenes::Stage stage;
        scenes::Car& car = **stage.add_car(sedan().rig);
        stage.world().set_controls(car.body(), {.handling = handling});
        stage.world().dent(car.body(), {{0.7F, 0.5F, 2.3F}, {0, 0, -1}, 280e3F, Striker::plane({0, 1, 0}, 2, 0.7F)});
        car.drive({.throttle = 0.5F});
        dents_over(stage, car, 4);
        EXPECT_GT(glm::length(car.velocity()), 2.0F) << "it still drives";
        return std::abs(car.center().x);
    };
    EXPECT_LT(drift_m(false), 0.1F);
    EXPECT_GT(drift_m(true), 0.5F);
}

} // namespace
} // namespace crushform::test
