#include "parts.hpp"
#include "scenes/net/motion.hpp"
#include "scenes/net/simulation.hpp"

namespace crushform::test {
namespace {

using scenes::net::GameOptions;
using scenes::net::Simulation;

constexpr scenes::LinkQuality poor{.loss = 0.2F, .duplicates = 0.1F, .delay_s = 0.15F, .jitter_s = 0.05F};

void run_for(Simulation& game, float seconds) {
    for (int step = 0; step < static_cast<int>(seconds / Simulation::step_s); ++step) {
        game.step();
    }
}

void wait_for_start(Simulation& game) {
    for (int step = 0; step < 600 && !game.guests.back().game.is_playing(); ++step) {
        game.step();
    }
    ASSERT_TRUE(game.guests.back().game.is_playing());
}

Simulation start_game(const GameOptions& options, int clients, const scenes::LinkQuality& quality = poor) {
    Simulation game = *Simulation::start(sedan().rig, {}, options, quality);
    for (int client = 0; client < clients; ++client) {
        EXPECT_TRUE(game.join());
        wait_for_start(game);
    }
    return game;
}

/// The server's first.
std::vector<scenes::Stage*> stages_of(const Simulation& game) {
    std::vector<scenes::Stage*> stages{&game.server.stage()};
    for (const Simulation::Guest& guest : game.guests) {
        stages.push_back(&guest.game.stage());
    }
    return stages;
}

void expect_agreement(Simulation& game) {
    EXPECT_TRUE(game.settle());
    EXPECT_EQ(game.hashes(), std::vector(game.guests.size() + 1, game.server.hash()));
    for (const auto& [reason, count] : game.refusals) {
        EXPECT_EQ(reason, Refusal::Reason::doubled) << count << " times";
    }
}

class EitherSource : public testing::TestWithParam<bool> {};

TEST_P(EitherSource, ALossyDerbyEndsTheSameEverywhere) {
    Simulation game =
        start_game({.cars = 4, .server_cars = 1, .datagram_bytes = 256, .damage = {.is_only_source = GetParam()}}, 2);
    float fastest_mps = 0.0F;
    for (int step = 0; step < 720; ++step) {
        if (step == 360) {
            ASSERT_TRUE(game.join());
        }
        for (std::size_t client = 0; step % 360 == 0 && client < game.guests.size(); ++client) {
            game.guests[client].game.drive_derby(client + step);
        }
        game.step();
        for (const scenes::Stage* stage : stages_of(game)) {
            for (const auto& car : stage->cars()) {
                fastest_mps = std::max(fastest_mps, glm::length(car->velocity()));
            }
        }
    }
    expect_agreement(game);
    EXPECT_LT(fastest_mps, 20.0F) << "no car is thrown";
    EXPECT_LE(game.longest_datagram_bytes, 256U);
    const ServerStats& stats = game.server.damage().stats();
    EXPECT_GT(stats.hits, 10U);
    EXPECT_LE(stats.hit_bytes, 32 * stats.hits);
    EXPECT_LT(static_cast<double>(game.server.traffic().damage_bytes) / (4 * game.client_seconds), 1000);
}

/// Two cars that face each other across the middle of the arena.
void send_off(scenes::Car& car, int number, float speed_mps) {
    const Quat turn = yaw(180.0F * static_cast<float>(number));
    car.place({turn * Vec3{0, 0, speed_mps > 0 ? -13.0F : 0.0F}, turn}, turn * Vec3{0, 0, speed_mps});
    car.drive({});
}

/// The depth of the first car's dent, when the crash is on one machine.
float crush_alone_m(float first_mps, float second_mps) {
    scenes::Stage stage;
    scenes::Car& first = **stage.add_car(sedan().rig);
    send_off(first, 0, first_mps);
    send_off(**stage.add_car(sedan().rig), 1, second_mps);
    dents_over(stage, first, 3);
    return crush_m(stage.world(), first.body());
}

void send_off(Simulation& game, int number, float speed_mps) {
    scenes::net::GameClient& client = game.guests[number].game;
    send_off(*client.stage().cars()[number], number, speed_mps);
    client.drive({});
}

void expect_dents_of(Simulation& game, float depth_m) {
    expect_agreement(game);
    ASSERT_GT(depth_m, 0.1F);
    for (const scenes::net::CarNumber car : {0, 1}) {
        EXPECT_NEAR(crush_m(game.server.world(), game.server.body(car)), depth_m, 0.15F * depth_m) << "car " << car;
    }
}

TEST_P(EitherSource, TwoPlayersWhoCollideEachGetOneDent) {
    const float depth_m = crush_alone_m(10, 10);
    for (const scenes::LinkQuality& quality : {scenes::LinkQuality{}, poor}) {
        SCOPED_TRACE(quality.delay_s);
        Simulation game = start_game({.cars = 2, .damage = {.is_only_source = GetParam()}}, 2, quality);
        send_off(game, 0, 10);
        send_off(game, 1, 10);
        run_for(game, 3);
        expect_dents_of(game, depth_m);
    }
}

INSTANTIATE_TEST_SUITE_P(Network, EitherSource, testing::Bool(),
                         [](const auto& mode) { return mode.param ? "ServerMakesHits" : "ClientsMakeHits"; });

TEST(Network, ACrashThatOnlyOnePlayerSawDentsBothCarsOnce) {
    Simulation game = start_game({.cars = 2}, 2);
    send_off(game, 1, 0);
    run_for(game, 2);
    game.guests[1].from_server.quality.loss = 1;
    run_for(game, 0.3F);
    send_off(game, 0, 16);
    run_for(game, 1.2F);
    // Or it would roll on into the wall.
    game.guests[0].game.stop_driving();
    run_for(game, 2);
    const scenes::Stage& blind = game.guests[1].game.stage();
    EXPECT_EQ(crush_m(blind.world(), blind.cars()[1]->body()), 0.0F);
    game.guests[1].from_server.quality = poor;
    expect_dents_of(game, crush_alone_m(16, 0));
}

TEST(Network, ACarThatIsToldToBeWhereAnotherStandsNeitherDentsNorMovesIt) {
    Simulation game = start_game({.cars = 2}, 2, {});
    send_off(game, 1, 0);
    game.guests[0].from_server.quality.loss = 1;
    game.guests[0].game.stage().cars()[0]->place({{0, 0, -6}});
    run_for(game, 1);
    const scenes::Car& standing = *game.guests[1].game.stage().cars()[1];
    const Vec3 center = standing.center();
    game.guests[0].game.stage().cars()[0]->place({{0, 0, -1}});
    run_for(game, 3);
    EXPECT_LT(glm::distance(standing.center(), center), 0.02F);
    EXPECT_EQ(game.server.damage().stats().hits, 0U);
}

TEST(Network, DoorsHangAndLieInTheSamePlaceEverywhere) {
    Simulation game = start_game({.cars = 3}, 2);
    const int door = front_left(PartKind::door);
    const scenes::Stage& driver = game.guests[0].game.stage();
    driver.world().open_part(driver.cars()[0]->body(), door);
    game.guests[1].game.drive({.throttle = 0.5F, .steering = 0.5F});
    run_for(game, 1.5F);
    game.server.world().tear_off_part(game.server.body(1), door);
    run_for(game, 1);
    game.guests[1].game.stop_driving();
    run_for(game, 4);
    ASSERT_TRUE(game.join());
    expect_agreement(game);

    const float angle_rad = driver.world().part(driver.cars()[0]->body(), door).angle_rad;
    const scenes::Stage& owner = game.guests[1].game.stage();
    const PartStatus fallen = owner.world().part(owner.cars()[1]->body(), door);
    EXPECT_GT(angle_rad, 0.2F);
    EXPECT_EQ(fallen.state, PartState::detached);
    for (const scenes::Stage* stage : stages_of(game)) {
        EXPECT_NEAR(stage->world().part(stage->cars()[0]->body(), door).angle_rad, angle_rad, 0.02F);
        const Pose pose = stage->world().part(stage->cars()[1]->body(), door).pose;
        for (const Vec3& corner : {def_of(door).bounds.min, def_of(door).bounds.max}) {
            EXPECT_LT(glm::distance(pose.apply(corner), fallen.pose.apply(corner)), 0.05F);
        }
        EXPECT_LT(glm::distance(stage->cars()[1]->center(), owner.cars()[1]->center()), 0.05F);
    }
}

TEST(Network, APlayerGetsItsCarBackFromAServerThatHasRestarted) {
    Simulation game = start_game({.cars = 2}, 2);
    EXPECT_FALSE(game.server.join(7, 7)) << "the game is full";
    game.server = *scenes::net::GameServer::start(sedan().rig, {}, {.cars = 3});
    game.server.world().wreck(game.server.body(2), 1);
    for (const ClientId client : {0, 1}) {
        EXPECT_EQ(*game.server.join(client, 50 + client, 2), client == 0 ? 2U : 0U);
        game.guests[client].game.reconnect(50 + client);
    }
    expect_agreement(game);
    EXPECT_EQ(game.guests[0].game.car(), 2U);
}

TEST(Network, MotionThatNoCarCouldHaveIsRefused) {
    Simulation game = start_game({.cars = 2}, 0);
    ASSERT_TRUE(game.server.join(0, 9));
    const auto datagram = [](const scenes::net::CarState& state, std::uint64_t session = 9) {
        std::vector<Datagram> datagrams;
        scenes::net::write_motion({.server_s = 1, .client_s = 1, .states = {state}}, 0, {session}, datagrams);
        return datagrams.front().bytes;
    };
    const Vec3 center{0, 0.5F, 0};
    for (const scenes::net::CarState& state : {scenes::net::CarState{.car = 1, .center = center},
                                               {.center = Vec3{NAN}},
                                               {.center = center, .rotation = Quat::wxyz(0, 0, 0, 0)},
                                               {.center = center, .velocity_mps = {0, 0, INFINITY}},
                                               {.center = center, .spin_radps = {0, 1e9F, 0}}}) {
        EXPECT_FALSE(game.server.receive(0, datagram(state)));
    }
    const std::vector<std::byte> sound = datagram({.center = center});
    EXPECT_FALSE(game.server.receive(0, datagram({.center = center}, 8)));
    EXPECT_FALSE(game.server.receive(0, std::span{sound}.first(sound.size() - 1)));
    EXPECT_FALSE(game.server.receive(0, {}));
    EXPECT_TRUE(game.server.receive(0, sound));
}

} // namespace
} // namespace crushform::test
