#include <crushform/gl.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <limits>

namespace crushform::test {
namespace {

/// Of a pane on the left, a meter above the floor.
ShardBurst side_burst(int count = 300, std::uint64_t seed = 1) {
    return {.system = built_in_shard_system,
            .center = {0.8F, 1.0F, 0.0F},
            .half_along = {0.0F, 0.0F, 0.4F},
            .half_across = {0.0F, 0.2F, 0.0F},
            .normal = {1.0F, 0.0F, 0.0F},
            .speed_mps = 2.5F,
            .count = count,
            .size_m = 0.02F,
            .seed = seed,
            .shares = {0.75F, 0.0F, 0.0F, 0.0F, 0.25F, 0.0F}};
}

std::vector<Vec3> places(const gl::ShardSystem& system) {
    std::vector<Vec3> all;
    std::ranges::transform(system.shards(), std::back_inserter(all),
                           [](const gl::Shard& shard) { return shard.pose.position; });
    return all;
}

TEST(ShardSystem, ShardsFallOutwardAndLieStillOnTheFloorAtAnyStepRate) {
    for (const int hz : {1, 30, 240}) {
        gl::ShardSystem system;
        system.add(side_burst(), {});
        for (int step = 0; step < 3 * hz; ++step) {
            system.step(1.0F / static_cast<float>(hz));
        }
        const std::vector<Vec3> lying = places(system);
        ASSERT_EQ(lying.size(), 300U);
        for (const Vec3& place : lying) {
            ASSERT_TRUE(place.y > 0.0F && place.y < 0.02F && place.x > 0.8F && place.x < 3.0F) << hz;
        }
        system.step(1.0F);
        EXPECT_EQ(places(system), lying);
    }
}

TEST(ShardSystem, ShardsLeaveFromWhereTheCarIsAndKeepItsSpeed) {
    gl::ShardSystem system;
    system.add(side_burst(), {.pose = {.position = {0, 0, 100}}, .velocity_mps = {0, 0, 10}});
    system.step(0.1F);
    for (const Vec3& place : places(system)) {
        ASSERT_NEAR(place.z, 101.0F, 0.6F);
    }
}

TEST(ShardSystem, TheSeedDecidesTheShardsAndTheSharesTheirSlots) {
    std::array<gl::ShardSystem, 3> systems;
    systems[0].add(side_burst(), {});
    systems[1].add(side_burst(), {});
    systems[2].add(side_burst(300, 2), {});
    EXPECT_EQ(places(systems[0]), places(systems[1]));
    EXPECT_NE(places(systems[0]), places(systems[2]));
    const auto in_slot = [&](int slot) {
        return static_cast<int>(std::ranges::count(systems[0].shards(), slot, &gl::Shard::slot));
    };
    EXPECT_NEAR(in_slot(4), 75, 25);
    EXPECT_EQ(in_slot(0) + in_slot(4), 300);
}

TEST(ShardSystem, OldShardsShrinkAwayAndMakeRoomForNewOnes) {
    gl::ShardSystem system;
    system.add(side_burst(), {});
    const float size_m = system.shards()[0].size_m;
    system.step(gl::ShardSystem::life_s - 0.25F);
    EXPECT_LT(system.shards()[0].size_m, size_m / 2);
    system.step(0.5F);
    EXPECT_TRUE(system.shards().empty());

    system.add(side_burst(), {.pose = {.position = {-50, 0, 0}}});
    system.add(side_burst(std::numeric_limits<int>::max()), {});
    EXPECT_EQ(std::ssize(system.shards()), gl::ShardSystem::max_shards);
    EXPECT_GT(system.shards()[0].pose.position.x, 0.0F);
}

TEST(ShardSystem, LeavesAloneAnotherSystemsBurstAndOneThatIsNotANumber) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    gl::ShardSystem system;
    ShardBurst foreign = side_burst();
    foreign.system = "sparkle";
    system.add(foreign, {});
    system.add(side_burst(), {.velocity_mps = {nan, 0, 0}});
    EXPECT_TRUE(system.shards().empty());
    system.add(side_burst(), {});
    const std::vector<Vec3> start = places(system);
    system.step(nan);
    system.step(-1.0F);
    EXPECT_EQ(places(system), start);
}

} // namespace
} // namespace crushform::test
