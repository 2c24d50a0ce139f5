#include "scenes/derby.hpp"
#include "sedan.hpp"

namespace crushform::test {
namespace {

/// Every car's hash at the end.
std::vector<std::uint64_t> hold_derby(int threads) {
    scenes::Run run = start({.scenario = "derby", .stage = {.threads = threads}});
    const float radius_m = scenes::arena_radius_m(*sedan().rig, 16);
    float farthest_m = 0.0F;
    float lowest_m = 9.0F;
    float fastest_mps = 0.0F;
    while (!run.is_over()) {
        run.step();
        for (const auto& car : run.stage().cars()) {
            farthest_m = std::max(farthest_m, glm::length(car->center() * Vec3{1, 0, 1}));
            lowest_m = std::min(lowest_m, car->center().y);
            fastest_mps = std::max(fastest_mps, glm::length(car->velocity()));
        }
    }
    EXPECT_LT(farthest_m, radius_m);
    EXPECT_GT(lowest_m, 0.3F);
    EXPECT_LT(fastest_mps, 20.0F) << "no car is thrown";
    std::vector<std::uint64_t> hashes;
    for (const auto& car : run.stage().cars()) {
        EXPECT_GT(run.world().collider_builds(car->body()), 0);
        hashes.push_back(run.world().state_hash(car->body()));
    }
    return hashes;
}

TEST(Derby, EndsTheSameOnAnyNumberOfThreadsWithEveryCarInTheArena) {
    const std::vector<std::uint64_t> alone = hold_derby(1);
    EXPECT_EQ(alone.size(), 16U);
    EXPECT_EQ(hold_derby(2), alone);
    EXPECT_EQ(hold_derby(4), alone);
}

} // namespace
} // namespace crushform::test
