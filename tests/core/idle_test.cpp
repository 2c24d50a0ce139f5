// What a parked wreck is spared, and that it misses nothing by it.

#include "driven_car.hpp"
#include "fitted_car.hpp"

namespace crushform::test {
namespace {

/// Its door has swung open and long come to rest.
FittedCar with_resting_door() {
    FittedCar car{"loose_parts.swing_damping 6"};
    car.world.loosen_part(car.id, door);
    car.run(20.0F);
    return car;
}

TEST(Idle, RestingDoorStaysPutAndIsStillOfferedForTouches) {
    FittedCar car = with_resting_door();
    const float angle_deg = car.angle_deg();
    EXPECT_GT(angle_deg, 10.0F);
    const BodyId other = *car.world.add_body(block_rig(fitted_def()));
    car.world.loosen_part(other, hood);
    car.run(0.5F);
    EXPECT_EQ(car.angle_deg(), angle_deg);
    EXPECT_EQ(car.world.part_sweeps().size(), 2U);
    car.world.remove_body(other);
    car.run(0.1F);
    ASSERT_EQ(car.world.part_sweeps().size(), 1U);
    EXPECT_EQ(car.world.part_sweeps()[0].body, car.id);
}

TEST(Idle, RestingDoorAnswersAtOnceToTheCarMovingOrTilting) {
    FittedCar driven = with_resting_door();
    driven.run(frame_s, {0, 0, 8});
    EXPECT_LT(driven.speed_deg_s(), -0.5F);
    EXPECT_EQ(driven.world.part_sweeps().size(), 1U);

    FittedCar tilted = with_resting_door();
    tilted.motion.pose.rotation = glm::normalize(Quat::wxyz(1, -0.3F, 0, 0));
    tilted.run(frame_s);
    EXPECT_LT(tilted.speed_deg_s(), -0.5F);
}

TEST(Idle, RestingDoorIsPushedByWhatTouchesIt) {
    FittedCar car = with_resting_door();
    const float angle_deg = car.angle_deg();
    const Pose pose = car.status().pose;
    car.touch(door,
              {.point = pose.apply(*car.def().latch), .normal = pose.rotation * Vec3{-1, 0, 0}, .depth_m = 0.03F});
    car.run(0.1F);
    EXPECT_LT(car.angle_deg(), angle_deg - 0.5F);
}

TEST(Idle, RestingDoorFollowsAReplayedDentAndARepair) {
    FittedCar struck;
    struck.dent(side_impact(8e3F)).world.step(frame_s);
    FittedCar car = with_resting_door();
    const std::uint64_t whole = car.world.part_hull(car.id, door)->key;
    ASSERT_TRUE(car.world.apply(car.id, struck.world.events().changes[0].change));
    car.run(frame_s);
    EXPECT_NE(car.world.part_hull(car.id, door)->key, whole);

    FittedCar mended = with_resting_door();
    mended.world.repair(mended.id);
    mended.run(frame_s);
    EXPECT_TRUE(mended.world.part_sweeps().empty());
}

TEST(Idle, SlowDirtClearsAtItsRateThroughLongWaitsAndChangesOfSettings) {
    DrivenCar car{with_surfaces({"dirt.mud.clear_per_s 0.001"})};
    car.world.fill_dirt(car.id, DirtChannel::mud, 0.8F);
    car.wait(100);
    EXPECT_NEAR(car.dirt().mud, 0.7F, 0.005F);
    ASSERT_TRUE(car.world.set_settings(with_surfaces({"dirt.mud.clear_per_s 0"})));
    car.wait(50);
    EXPECT_NEAR(car.dirt().mud, 0.7F, 0.005F);
    ASSERT_TRUE(car.world.set_settings(with_surfaces({"dirt.mud.clear_per_s 0.01"})));
    car.wait(10);
    EXPECT_NEAR(car.dirt().mud, 0.6F, 0.01F);

    DrivenCar parked;
    parked.world.fill_dirt(parked.id, DirtChannel::mud, 0.8F);
    parked.wait(30);
    ASSERT_TRUE(parked.world.set_settings(with_surfaces({"dirt.mud.clear_per_s 0.1"})));
    EXPECT_NEAR(parked.wait(1).dirt().mud, 0.7F, 0.03F) << "a new rate is not for time that has passed";
}

TEST(Idle, DustTooFineForOneUpdateStillAddsUp) {
    Settings settings = settings_of({"dirt.update_interval_s 0", "dirt.dust.clear_per_s 0"});
    ASSERT_TRUE(settings.set_surfaces({{.name = "haze", .dirt_per_s = {.dust = 0.001F}}}));
    DrivenCar often{settings};
    ASSERT_TRUE(settings.set("dirt.update_interval_s", 1.0));
    DrivenCar seldom{settings};
    const float expected = seldom.drive("haze", 30, 10).dirt(Zone::top).dust;
    EXPECT_GT(expected, 0.001F);
    EXPECT_NEAR(often.drive("haze", 30, 10).dirt(Zone::top).dust, expected, 0.15F * expected);
}

} // namespace
} // namespace crushform::test
