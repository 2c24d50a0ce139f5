#include "gl/pixels.hpp"
#include "pictures/particle_frame.hpp"

namespace crushform::test {
namespace {

/// Half a second of one wheel that spins on the spot, at the origin.
pictures::Particles thrown_by(const char* effect, float speed_mps = 10.0F, int hz = 60) {
    const Surface surface{.effect = effect};
    const WheelStatus wheel{
        .pose = {.position = {0.0F, 0.33F, 0.0F}}, .radius_m = 0.33F, .surface = &surface, .speed_mps = speed_mps};
    pictures::Particles particles;
    for (int step = 0; step < hz / 2; ++step) {
        particles.step(1.0F / static_cast<float>(hz));
        particles.roll(wheel, 0.22F, {}, 1.0F / static_cast<float>(hz));
    }
    return particles;
}

TEST(Particles, EachRollingEffectShowsAndRepeatsAndAnUnknownOneDrawsNothing) {
    World world;
    pictures::Studio studio = must(pictures::Studio::create(world));
    const pictures::Frame frame{.view = {.camera = {.position = {6.0F, 1.5F, -1.0F}, .target = {0.0F, 0.4F, -1.0F}},
                                         .width = 160,
                                         .height = 90}};
    const auto picture = [&](const char* effect) { return must(draw_frame(studio, frame, thrown_by(effect).all())); };
    const Image bare = must(studio.draw_frame(frame));
    for (const char* effect : {"stones", "dust", "mud", "snow", "spray", "grass"}) {
        EXPECT_GT(differences(picture(effect), bare, 6), 20) << effect;
    }
    EXPECT_EQ(differences(picture("mud"), picture("mud")), 0);
    EXPECT_EQ(differences(picture("confetti"), bare), 0);
}

TEST(Particles, ATireThrowsBehindItAtAnyStepRateAndNothingAtAWalk) {
    for (const float speed_mps : {10.0F, -10.0F}) {
        const pictures::Particles particles = thrown_by("mud", speed_mps);
        for (const pictures::Particle& particle : particles.all()) {
            ASSERT_LT(particle.position.z * speed_mps, 0.0F);
        }
    }
    const auto count = [](int hz) { return static_cast<double>(thrown_by("snow", 10.0F, hz).all().size()); };
    EXPECT_NEAR(count(30) / count(240), 1.0, 0.25);
    EXPECT_TRUE(thrown_by("mud", 1.0F).all().empty());
}

} // namespace
} // namespace crushform::test
