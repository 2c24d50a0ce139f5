#include "sandbox/input.hpp"
#include "sandbox/playing.hpp"
#include "sandbox/sandbox.hpp"
#include "scenes/proving_ground.hpp"

#include <crushform/rig_file.hpp>

#include <imgui.h>

namespace crushform::test {
namespace {

using sandbox::Command;
using sandbox::Quality;

/// The game without its window.
class Ground : public testing::Test {
protected:
    Ground() {
        Settings settings;
        must(settings.set_surfaces(standard_surfaces()));
        auto sedan = std::make_shared<const sandbox::DetailedVehicle>(must(load_vehicle(built_in_sedan())));
        auto session = must(sandbox::Session::start(sedan->at(sandbox::Detail::full).rig, settings, {}));
        game = must(sandbox::Sandbox::start(std::move(session), sedan, {}, {Quality::low, ""}));
    }

    void go_to(std::string_view name) const {
        const auto& stations = scenes::proving_ground().stations;
        const auto number = std::ranges::find(stations, name, &scenes::Station::name) - stations.begin();
        game->run({Command::Verb::station, Vec3{static_cast<float>(number)}});
    }

    void start_afresh(std::string_view name) const {
        game->run({Command::Verb::repair});
        game->run({Command::Verb::wash});
        go_to(name);
    }

    void drive(const scenes::Controls& controls, float time_s) {
        for (int step = 0; step < static_cast<int>(time_s * 60); ++step) {
            must(game->step(controls));
            highest_m = std::max(highest_m, car().pose().position.y);
        }
    }

    [[nodiscard]] scenes::Car& car() const { return *game->player().car; }
    [[nodiscard]] BodyId body() const { return game->player().body; }
    [[nodiscard]] World& world() const { return game->world(); }
    [[nodiscard]] Vec3 own_kmh() const { return 3.6F * (glm::conjugate(car().pose().rotation) * car().velocity()); }

    gl::HeadlessContext context = must(gl::HeadlessContext::create());
    std::unique_ptr<sandbox::Sandbox> game;
    float highest_m = 0.0F;
};

TEST_F(Ground, CarIsQuickTurnsAtFullLockWithoutSpinningAndSlidesOnTheHandBrake) {
    const auto run_up = [&](float kmh) { car().place({{-20.0F, 0.0F, 95.0F}}, {0.0F, 0.0F, kmh / 3.6F}); };
    run_up(0);
    drive({1}, 3);
    EXPECT_GT(own_kmh().z, 55);
    drive({-1}, 3.5F);
    EXPECT_LT(own_kmh().z, -10) << "the brake becomes reverse";

    run_up(70);
    drive({0.3F, -1}, 2);
    EXPECT_GT((car().pose().rotation * Vec3{0, 0, 1}).x, 0.6F);
    EXPECT_LT(std::abs(own_kmh().x), 0.2F * own_kmh().z);

    run_up(70);
    drive({0, -1, true}, 1);
    EXPECT_GT(std::abs(own_kmh().x), 0.5F * own_kmh().z);
    EXPECT_LT(highest_m, 0.15F);
    EXPECT_EQ(world().damage(body(), Zone::front).crush_m, 0);
}

TEST_F(Ground, HoldingTheThrottleIsEnoughForEachStationToShowWhatItIsFor) {
    start_afresh("pole");
    drive({1}, 5);
    EXPECT_GT(world().damage(body(), Zone::front).crush_m, 0.4F);

    start_afresh("parked-cars");
    drive({1}, 5);
    EXPECT_GT(world().damage(game->cars()[1].body, Zone::right).crush_m +
                  world().damage(game->cars()[1].body, Zone::left).crush_m,
              0.1F);

    start_afresh("guard-rail");
    drive({1}, 6);
    EXPECT_GT(world().scratches(body(), Zone::right), 0.005F);

    start_afresh("rough-road");
    drive({0.5F}, 9);
    EXPECT_GT(car().pose().position.z, 50);

    start_afresh("ramps");
    drive({1}, 6);
    EXPECT_GT(highest_m, 2);

    start_afresh("spikes");
    drive({1}, 4);
    EXPECT_TRUE(world().wheel(body(), 0).punctured && world().wheel(body(), 3).punctured);

    for (const auto& [name, channel] : {std::pair{"dust", DirtChannel::dust},
                                        {"snow", DirtChannel::snow},
                                        {"water", DirtChannel::wet},
                                        {"mud", DirtChannel::mud}}) {
        start_afresh(name);
        drive({1}, 6);
        EXPECT_GT(world().dirt(body(), Zone::left)[channel], 0.05F) << name;
    }
    go_to("car-wash");
    drive({1}, 4.5F);
    EXPECT_LT(world().dirt(body(), Zone::left).mud, 0.01F);
}

TEST_F(Ground, RivalsWaitUntilACarEntersTheRingAndThenRamIt) {
    drive({}, 2);
    EXPECT_TRUE(game->session().is_settled());
    const std::uint64_t whole = world().state_hash(body());
    car().place({scenes::proving_ground().ring_center});
    drive({}, 5);
    EXPECT_NE(world().state_hash(body()), whole);
}

TEST_F(Ground, ReloadedCarKeepsItsDamageAndADroppedFileThatIsNoCarChangesNothing) {
    world().wreck(body(), 1);
    drive({1}, 1);
    const std::uint64_t wrecked = world().state_hash(body());
    const Vec3 place = car().pose().position;
    must(game->swap_vehicle(*game->player().vehicle, "tuned.toml"));
    EXPECT_EQ(world().state_hash(body()), wrecked);
    EXPECT_LT(glm::distance(car().pose().position, place), 0.001F);

    game->run({Command::Verb::car, {}, CRUSHFORM_SOURCE_DIR "/LICENSE"});
    EXPECT_TRUE(is_refused(game->take_new_car(true), "LICENSE"));
    EXPECT_EQ(world().state_hash(body()), wrecked);
    EXPECT_EQ(game->sources().car, "tuned.toml");

    game->run({Command::Verb::car, {}, built_in_sedan()});
    must(game->take_new_car(true));
    EXPECT_EQ(world().damage(body(), Zone::front).crush_m, 0);
    EXPECT_EQ(game->sources().car, built_in_sedan());
}

TEST_F(Ground, CameraTurnsToShowTheNoseAfterACrashAndChasesAgainWhenTheCarDrivesOff) {
    const auto watch = [&](const scenes::Controls& controls, int seconds) {
        for (int frame = 0; frame < 4 * seconds; ++frame) {
            drive(controls, 0.25F);
            game->arrange(1, 0.25F, {960, 540});
        }
        return glm::conjugate(car().pose().rotation) * (game->camera().position - car().pose().position);
    };
    EXPECT_LT(watch({1}, 2).z, -5);
    watch({1}, 2);
    EXPECT_GT(watch({}, 4).z, 0);
    EXPECT_LT(game->camera().position.z, 34) << "it is not in the wall";
    EXPECT_LT(watch({-1}, 3).z, -4);
}

TEST(Quality, StepsDownOnASlowGraphicsCardButNotForOneHitchOrAgainstTheUsersChoice) {
    const auto after = [](sandbox::QualityChoice choice, float frame_s, int frames) {
        choice.note_frame(10.0F);
        for (int frame = 0; frame < frames; ++frame) {
            choice.note_frame(frame_s);
        }
        return choice.quality();
    };
    EXPECT_EQ(after({{}, "llvmpipe (LLVM 21, 256 bits)"}, 0.01F, 0), Quality::low);
    EXPECT_EQ(after({{}, "Radeon"}, 1.0F / 60, 600), Quality::high);
    EXPECT_EQ(after({{}, "Radeon"}, 0.1F, 15), Quality::medium);
    EXPECT_EQ(after({{}, "Radeon"}, 0.1F, 600), Quality::low);
    EXPECT_EQ(after({Quality::high, "Radeon"}, 0.1F, 600), Quality::high);
}

TEST(Input, GamepadDrivesAndRepairsAndADroppedFileIsAskedFor) {
    ImGui::CreateContext();
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    {
        sandbox::Input input;
        const auto gather = [&] {
            for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
                input.take(event);
            }
            return input.gather(0.1F);
        };
        const int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, 15, 0);
        SDL_Joystick* pad = SDL_JoystickOpen(device);
        ASSERT_NE(pad, nullptr) << SDL_GetError();
        gather();
        ASSERT_TRUE(input.has_gamepad());
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 32767);
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, -32768);
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTX, 2000);
        SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_X, 1);
        const sandbox::Wishes wishes = gather();
        EXPECT_EQ(wishes.controls.throttle, 1);
        EXPECT_EQ(wishes.controls.steering, -1);
        EXPECT_EQ(wishes.turn_rad.x, 0) << "a stick that has not quite centered";
        ASSERT_EQ(wishes.commands.size(), 1);
        EXPECT_EQ(wishes.commands[0].verb, Command::Verb::repair);

        SDL_JoystickDetachVirtual(device);
        EXPECT_EQ(gather().controls.throttle, 0);

        SDL_Event drop{SDL_DROPFILE};
        drop.drop.file = SDL_strdup("my car.glb");
        input.take(drop);
        EXPECT_EQ(gather().commands.at(0).file, "my car.glb");
    }
    SDL_Quit();
    ImGui::DestroyContext();
}

} // namespace
} // namespace crushform::test
