#include "determinism/pinned_runs.hpp"

#include <gtest/gtest.h>

#include <ios>

namespace crushform::test {
namespace {

class Determinism : public testing::TestWithParam<Simd> {};

TEST_P(Determinism, ThousandHitsGiveThePinnedBits) {
    World world;
    if (const Status status = world.set_simd(GetParam()); !status) {
        GTEST_SKIP() << status.error().message;
    }
    const auto [damage, atlas, dents] = run_hits(world);
    EXPECT_GT(dents, 900);
    EXPECT_EQ(damage, pinned_damage) << "it is now 0x" << std::hex << std::uppercase << damage;
    EXPECT_EQ(atlas, pinned_atlas) << "it is now 0x" << std::hex << std::uppercase << atlas;
}

TEST_P(Determinism, ScrapesAndRepairsOfRegionsGiveThePinnedBits) {
    World world;
    if (const Status status = world.set_simd(GetParam()); !status) {
        GTEST_SKIP() << status.error().message;
    }
    const auto [damage, left_coverage] = run_scrapes(world);
    EXPECT_GT(left_coverage, 0.01F);
    EXPECT_EQ(damage, pinned_scrapes) << "it is now 0x" << std::hex << std::uppercase << damage;
}

std::string name_of(const testing::TestParamInfo<Simd>& choice) {
    constexpr std::array names{"Best", "Scalar", "Sse4", "Avx2"};
    return names[static_cast<int>(choice.param)];
}

INSTANTIATE_TEST_SUITE_P(, Determinism, testing::Values(Simd::scalar, Simd::sse4, Simd::avx2, Simd::best), name_of);

} // namespace
} // namespace crushform::test
