#include "sandbox/sound/hearing.hpp"
#include "sandbox/sound/speaker.hpp"
#include "support/block_car.hpp"

#include <SDL_hints.h>
#include <gtest/gtest.h>

namespace crushform::test {
namespace {

using namespace sandbox;

struct Recording {
    std::vector<float> samples;

    [[nodiscard]] float level(int channel = 0) const {
        double sum = 0.0;
        for (std::size_t i = channel; i < samples.size(); i += 2) {
            sum += samples[i] * samples[i];
        }
        return static_cast<float>(std::sqrt(sum / static_cast<double>(samples.size())));
    }

    /// From how often the left channel crosses zero.
    [[nodiscard]] float pitch_hz() const {
        float crossings = 0.0F;
        for (std::size_t i = 2; i < samples.size(); i += 2) {
            crossings += samples[i] * samples[i - 2] < 0 ? 1.0F : 0.0F;
        }
        return crossings * sample_rate / static_cast<float>(samples.size());
    }
};

Recording record(Synthesizer& synthesizer, std::span<const Cue> cues, float seconds) {
    for (const Cue& cue : cues) {
        synthesizer.play(cue);
    }
    Recording recording{std::vector<float>(2 * static_cast<std::size_t>(seconds * sample_rate))};
    synthesizer.render(recording.samples);
    return recording;
}

class Sound : public testing::Test {
protected:
    Sound() {
        Settings settings;
        EXPECT_TRUE(settings.set_surfaces(standard_surfaces()));
        EXPECT_TRUE(world.set_settings(settings));
        RigDef def = block_def();
        def.parts.push_back({"door", PartKind::door, {{0.8F, 0.3F, 0}, {0.9F, 0.9F, 1}}});
        def.panes.push_back({"window", PaneKind::side, {{0.6F, 1, -0.8F}, {0.8F, 1.3F, 0}}});
        def.lights.push_back({"lamp", LightKind::tail, {{0.4F, 0.7F, -2.3F}, {0.6F, 0.8F, -2.2F}}});
        body = *world.add_body(block_rig(def));
    }

    /// What one step sounds like.
    Recording listen(const Vec3& from = {0, 1, 5}) {
        world.step(1.0F / 60);
        Synthesizer synthesizer;
        return record(synthesizer, hear(world, std::array{HeardCar{body}}, {.position = from}), 0.2F);
    }

    Recording crash(float energy_j, const Vec3& from = {0, 1, 5}) {
        world.repair(body);
        world.dent(body, wall_impact(energy_j));
        return listen(from);
    }

    Recording roll(std::string_view surface, float speed_mps) {
        const TireContact road;
        world.report_wheels(body, std::vector<WheelReport>(4, {{}, {&road, 1}, 4000, surface, speed_mps}));
        return listen();
    }

    World world;
    BodyId body;
};

TEST_F(Sound, OfAHarderCrashIsLouderAndDeeper) {
    EXPECT_EQ(listen().level(), 0.0F);
    const Recording soft = crash(3e3F);
    const Recording hard = crash(60e3F);
    EXPECT_GT(soft.level(), 0.005F);
    EXPECT_GT(hard.level(), 2 * soft.level());
    EXPECT_LT(hard.pitch_hz(), soft.pitch_hz());
}

TEST_F(Sound, ComesFromItsSideAndFallsWithDistance) {
    const Recording near = crash(10e3F, {-10, 0.5F, 2.3F});
    EXPECT_GT(near.level(1), 3 * near.level(0));
    EXPECT_NEAR(near.level(1) / crash(10e3F, {-40, 0.5F, 2.3F}).level(1), 4.0F, 0.2F);
}

TEST_F(Sound, IsMadeByWhateverBreaksAndNotByItsRepair) {
    world.tear_off_part(body, 0);
    const Recording metal = listen();
    world.crack_pane(body, 0, {0.7F, 1.1F, -0.4F}, 1.0F);
    const Recording glass = listen();
    world.break_light(body, 0);
    const Recording light = listen();
    world.puncture(body, 0);
    const Recording tire = listen();
    EXPECT_GT(std::min({metal.level(), glass.level(), light.level(), tire.level()}), 0.005F);
    EXPECT_GT(glass.pitch_hz(), 2 * metal.pitch_hz());
    world.repair(body);
    EXPECT_EQ(listen().level(), 0.0F);
}

TEST_F(Sound, OfScrapingComesFromSliding) {
    Impact touch = pole_impact(0.0F);
    touch.striker = Striker::wall();
    float loudest = 0.0F;
    for (int step = 0; step < 8; ++step) {
        world.report_contacts(body, std::array{Contact{1, {}, touch, 300.0F, 15.0F, {0, 0, -15}}});
        loudest = std::max(loudest, listen().level());
    }
    EXPECT_GT(loudest, 0.02F);
}

TEST_F(Sound, OfRollingIsTheSurfacesOwnAndGrowsWithSpeed) {
    std::vector<float> pitches;
    for (const Surface& surface : standard_surfaces()) {
        const Recording fast = roll(surface.name, 20.0F);
        EXPECT_GT(fast.level(), 1.5F * roll(surface.name, -3.0F).level()) << surface.name;
        EXPECT_EQ(std::ranges::count(pitches, fast.pitch_hz()), 0) << surface.name;
        pitches.push_back(fast.pitch_hz());
    }
    EXPECT_GT(roll("water", 20.0F).pitch_hz(), 3 * roll("mud", 20.0F).pitch_hz());
    EXPECT_EQ(roll("gravel", 0.0F).level(), 0.0F);
}

TEST(Synthesizer, NeverClipsAndFallsSilentWhateverItIsGiven) {
    Synthesizer synthesizer;
    std::vector<Cue> cues;
    RandomImpacts random{7};
    for (std::uint32_t i = 0; i < 700; ++i) {
        const auto wild = [&] { return i % 50 == 0 ? NAN : i % 9 == 0 ? INFINITY : random.draw(-1000, 5000); };
        cues.push_back({static_cast<Timbre>(i % timbre_count), i, wild(), wild(), wild(), wild()});
    }
    const Recording din = record(synthesizer, cues, 0.5F);
    EXPECT_GT(din.level(), 0.02F);
    EXPECT_TRUE(std::ranges::all_of(din.samples, [](float sample) { return std::abs(sample) < 1; }));
    record(synthesizer, {}, 5.0F);
    EXPECT_EQ(record(synthesizer, {}, 0.1F).level(), 0.0F);
}

TEST(Synthesizer, GivesTheSameSamplesForAnySizeOfBuffer) {
    const Cue cue{Timbre::shatter, 0, 1.0F};
    Synthesizer whole;
    Synthesizer pieces;
    const Recording expected = record(whole, {&cue, 1}, 0.1F);
    pieces.play(cue);
    std::vector<float> samples(expected.samples.size());
    for (std::size_t at = 0; at < samples.size(); at += 30) {
        pieces.render(std::span{samples}.subspan(at, 30));
    }
    EXPECT_EQ(samples, expected.samples);
}

TEST(Speaker, OpensADeviceAndDoesWithoutOne) {
    for (const std::string_view driver : {"dummy", "no such driver"}) {
        SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, std::string{driver}.c_str(), SDL_HINT_OVERRIDE);
        EXPECT_EQ(Speaker{}.has_device(), driver == "dummy");
    }
}

} // namespace
} // namespace crushform::test
