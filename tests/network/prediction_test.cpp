#include "game.hpp"

namespace crushform::test {
namespace {

using Reason = Refusal::Reason;

TEST(Prediction, OwnDentAndScratchShowAtOnceAndDoNotMoveWhenConfirmed) {
    Game game;
    Player& driver = game.players[0];
    driver.touch(0, wall_impact(20e3F));
    driver.scrape(0, 400);
    game.step();
    EXPECT_GT(driver.crush_m(), 0.03F);
    EXPECT_GT(driver.world.scratches_at(driver.cars[0], left_door), 0.1F);
    EXPECT_EQ(game.host.crush_m(), 0);
    EXPECT_EQ(driver.client.sync(0).predictions, 2);
    const Vec3 shown = driver.world.deform_point(driver.cars[0], nose);
    game.run(1, [&] { ASSERT_EQ(driver.world.deform_point(driver.cars[0], nose), shown); });
    EXPECT_EQ(driver.client.sync(0).predictions, 0);
    EXPECT_TRUE(game.agrees());
    EXPECT_EQ(driver.dents.size() + driver.scrapes.size(), 2U) << "one event each";
}

TEST(Prediction, PartsAndGlassWaitForTheServer) {
    Game game;
    Player& driver = game.players[0];
    driver.touch(0, door_tearer);
    driver.world.open_part(driver.cars[0], hood);
    game.run(0.15F);
    EXPECT_FALSE(driver.part(door).held);
    EXPECT_EQ(driver.part(hood).state, PartState::attached);
    EXPECT_EQ(driver.world.pane(driver.cars[0], door_pane), PaneState::intact);
    game.run(1);
    EXPECT_EQ(driver.part(door).state, PartState::detached);
    EXPECT_EQ(driver.part(hood).state, PartState::swinging);
    EXPECT_EQ(driver.world.pane(driver.cars[0], door_pane), PaneState::shattered);
    EXPECT_EQ(game.server.stats().refused, 0U);
}

TEST(Prediction, HitThatTheServerOrderedFirstGoesUnderTheDriversOwn) {
    Game game;
    Player& driver = game.players[0];
    game.host.world.dent(game.host.cars[0], pole_impact(10e3F, -0.2F));
    game.host.world.tear_off_part(game.host.cars[0], door);
    driver.touch(0, side_impact(30e3F));
    game.run(0.15F);
    const Vec3 shown = driver.world.deform_point(driver.cars[0], left_door);
    game.settle();
    EXPECT_TRUE(game.agrees());
    EXPECT_EQ(shown, game.host.world.deform_point(game.host.cars[0], left_door));
    EXPECT_EQ(driver.world.deform_point(driver.cars[0], left_door, door),
              game.host.world.deform_point(game.host.cars[0], left_door, door))
        << "the door fell without the predicted dent";
    EXPECT_EQ(driver.dents.size(), 2U);
}

TEST(Prediction, RefusedDentIsTakenBack) {
    std::vector<Report> seen;
    Game game{
        {.server = {.check = [&](const Report& report) { return seen.emplace_back(report).impact.energy_j < 50e3F; }}}};
    Player& driver = game.players[0];
    driver.touch(0, wall_impact(100e3F));
    game.step();
    driver.touch(0, pole_impact(10e3F));
    game.step();
    EXPECT_GT(driver.crush_m(), 0.2F);
    game.run(0.4F);
    EXPECT_LT(driver.crush_m(), 0.01F);
    EXPECT_GT(driver.crush_m(0, Zone::left), 0.05F);
    EXPECT_TRUE(game.agrees());
    EXPECT_EQ(game.refused[Reason::by_game], 1);
    EXPECT_EQ(seen.at(0).kind, Report::Kind::hit);
}

TEST(Prediction, UnansweredDentIsTakenBackAtTheTimeoutAndLandsOnceIfItArrivesAfterAll) {
    Game game{{.settings = settings_of({"network.prediction_timeout_s 4"})}};
    Player& driver = game.players[0];
    driver.set_link(dead_link);
    driver.touch(0, wall_impact(50e3F));
    game.run(3.9F);
    const float shown_m = driver.crush_m();
    EXPECT_GT(shown_m, 0.1F);
    game.run(0.2F);
    EXPECT_EQ(driver.crush_m(), 0);
    driver.set_link(slow_link);
    game.settle();
    EXPECT_TRUE(game.agrees());
    EXPECT_EQ(driver.crush_m(), shown_m);
}

TEST(Prediction, WithTheServerAsTheOnlySourceItsHitsReplaceTheDriversGuesses) {
    Game game{{.server = {.is_only_source = true}}};
    Player& driver = game.players[0];
    game.run(0.1F, [&] { driver.touch(0, wall_impact(20e3F)); });
    const float guessed_m = driver.crush_m();
    EXPECT_GT(guessed_m, 0.2F);
    const auto stays = [&] { EXPECT_NEAR(driver.crush_m(), guessed_m, 0.15F * guessed_m); };
    game.run(4 * frame_s, [&] { game.host.touch(0, wall_impact(28e3F)); });
    game.run(1.5F, stays);
    EXPECT_TRUE(game.agrees());
    EXPECT_EQ(game.host.dents.size(), 4U);
    EXPECT_EQ(driver.dents.size(), 6U) << "its own six events, and no more";

    driver.touch(0, pole_impact(20e3F));
    game.run(1);
    EXPECT_FALSE(game.agrees());
    game.run(9.1F);
    EXPECT_TRUE(game.agrees()) << "the server never saw that one";
}

/// What a machine's physics sees of the two cars meeting head on.
void see_crash(Machine& machine) {
    machine.touch(0, wall_impact(20e3F), 1);
    machine.touch(1, wall_impact(20e3F), 0);
}

TEST(TwoDrivers, EachCarGetsOneDentWhoeverSawTheCrashAndHoweverLateTheWordIs) {
    Machine alone{2, {}};
    for (int step = 0; step < 6; ++step) {
        see_crash(alone);
        alone.step(frame_s);
    }
    for (const std::string sight : {"both", "first alone", "second later", "second cut off", "server and second"}) {
        SCOPED_TRACE(sight);
        Game game{{.link = bad_link}};
        Machine& first = sight == "server and second" ? game.host : game.players[0];
        ASSERT_TRUE(&first != &game.host || game.server.set_driver(0, std::nullopt));
        game.settle();
        game.players[1].set_link(sight == "second cut off" ? dead_link : bad_link);
        game.run(0.1F, [&] {
            see_crash(first);
            if (sight != "first alone" && sight != "second later") {
                see_crash(game.players[1]);
            }
        });
        game.run(0.3F);
        game.run(sight == "second later" ? 0.1F : 0.0F, [&] { see_crash(game.players[1]); });
        game.run(4);
        game.players[1].set_link(bad_link);
        game.settle();
        EXPECT_TRUE(game.agrees());
        EXPECT_NEAR(game.host.crush_m(0), alone.crush_m(0), 0.01F);
        EXPECT_NEAR(game.host.crush_m(1), alone.crush_m(1), 0.01F);
        EXPECT_TRUE(game.players[0].dents.back().cause.body) << "the event names the other car";

        game.run(0.1F, [&] { see_crash(game.players[1]); });
        game.settle();
        EXPECT_GT(std::min(game.host.crush_m(0), game.host.crush_m(1)), 1.3F * alone.crush_m(0))
            << "a second crash counts";
    }
}

TEST(TwoDrivers, GrazeOnOneMachineDoesNotCancelACrashOnTheOther) {
    for (const bool victim_sees_the_crash : {true, false}) {
        Game game;
        Player& victim = game.players[1];
        victim.set_link(victim_sees_the_crash ? dead_link : slow_link);
        game.run(0.1F, [&] {
            victim.touch(1, wall_impact(victim_sees_the_crash ? 20e3F : 1.5e3F), 0);
            game.players[0].touch(1, wall_impact(victim_sees_the_crash ? 1.5e3F : 20e3F), 0);
        });
        game.run(2);
        victim.set_link(slow_link);
        game.settle();
        EXPECT_NEAR(game.host.energy_taken_j(), 115e3F, 10e3F);
    }
}

TEST(TwoDrivers, ShareIsRefusedIfTheCarsAreFarApartOrTooSlowForIt) {
    const auto victims_crush_m = [](float apart_m, float speed_mps) {
        Game game;
        game.host.world.report_motion(game.host.cars[0], {{}, {0, 0, speed_mps}});
        game.host.world.report_motion(game.host.cars[1], {{{0, 0, apart_m}}});
        game.run(0.1F, [&] { game.players[0].touch(1, wall_impact(30e3F), 0); });
        game.settle();
        return game.host.crush_m(1);
    };
    EXPECT_GT(victims_crush_m(5, 20), 0.3F);
    EXPECT_EQ(victims_crush_m(100, 20), 0);
    EXPECT_EQ(victims_crush_m(5, 0), 0);
}

TEST(Rewind, RollingBackInEveryFrameLosesNoShotAndNoCommand) {
    Game game;
    Player& driver = game.players[0];
    driver.world.open_part(driver.cars[0], door);
    game.run(1.5F);
    game.host.world.close_part(game.host.cars[0], door);
    Checkpoint last = driver.world.checkpoint(driver.cars[0]);
    float aim = 0.0F;
    game.run(0.25F, [&] {
        ASSERT_TRUE(driver.world.restore(last));
        driver.step(frame_s);
        last = driver.world.checkpoint(driver.cars[0]);
        driver.world.dent(driver.cars[0], {nose, {aim += 0.01F, 0, -1}, 800});
    });
    game.run(2);
    EXPECT_EQ(game.host.dents.size(), 15U);
    EXPECT_EQ(game.host.part(door).state, PartState::attached);
}

TEST(Rewind, ReplicatedBodyKeepsItsDamageAndReportsNoHitTwice) {
    Game game;
    Player& driver = game.players[0];
    const Checkpoint before = driver.world.checkpoint(driver.cars[0]);
    const auto crash = [&] { game.run(0.1F, [&] { driver.touch(0, wall_impact(20e3F)); }); };
    crash();
    const float crush_m = driver.crush_m();
    ASSERT_TRUE(driver.world.restore(before));
    EXPECT_EQ(driver.crush_m(), crush_m);
    crash();
    game.settle();
    EXPECT_EQ(game.host.crush_m(), crush_m);
    EXPECT_EQ(driver.dents.size(), 6U);
    crash();
    EXPECT_GT(driver.crush_m(), crush_m);
}

} // namespace
} // namespace crushform::test
