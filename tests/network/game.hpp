#pragma once

#include <crushform/network.hpp>

#include "core/fitted_car.hpp"
#include "scenes/lossy_link.hpp"

#include <deque>
#include <map>

namespace crushform::test {

inline constexpr scenes::LinkQuality slow_link{.delay_s = 0.1F};
inline constexpr scenes::LinkQuality bad_link{0.2F, 0.05F, 0.15F, 0.05F};
inline constexpr scenes::LinkQuality dead_link{.loss = 1.0F};

inline const std::shared_ptr<const Rig>& fitted_rig() {
    static const auto rig = block_rig(fitted_def());
    return rig;
}

/// A world of cars that are named by their place in a list.
struct Machine {
    Machine(int count, const Settings& settings) : world(settings) {
        for (int i = 0; i < count; ++i) {
            cars.push_back(*world.add_body(fitted_rig()));
        }
    }

    /// For the next step: something presses on a car with this impact.
    void touch(int car, const Impact& impact, int other_car = -1, std::uint64_t thing = 99) {
        const Contact contact{other_car >= 0 ? other_car : thing, other_car >= 0 ? cars[other_car] : BodyId{}, impact,
                              0.0F, 10.0F};
        world.report_contacts(cars[car], {&contact, 1});
    }
    void scrape(int car, float work_j, std::uint64_t thing = 98) {
        const Contact contact{thing, {}, {left_door, {-1, 0, 0}}, work_j, 5.0F, {0, 0, -5}};
        world.report_contacts(cars[car], {&contact, 1});
    }

    void step(float dt_s) {
        world.step(dt_s);
        dents.insert(dents.end(), world.events().dents.begin(), world.events().dents.end());
        scrapes.insert(scrapes.end(), world.events().scrapes.begin(), world.events().scrapes.end());
        parts.insert(parts.end(), world.events().parts.begin(), world.events().parts.end());
    }

    [[nodiscard]] float crush_m(int car = 0, Zone zone = Zone::front) const {
        return world.damage(cars[car], zone).crush_m;
    }
    [[nodiscard]] std::uint64_t hash(int car = 0) const { return world.state_hash(cars[car]); }
    [[nodiscard]] PartStatus part(int index, int car = 0) const { return world.part(cars[car], index); }
    [[nodiscard]] float energy_taken_j() const {
        float total_j = 0.0F;
        for (const DentEvent& dent : dents) {
            total_j += dent.energy_j;
        }
        return total_j;
    }

    World world;
    std::vector<BodyId> cars;
    std::vector<DentEvent> dents;
    std::vector<ScrapeEvent> scrapes;
    std::vector<PartEvent> parts;
};

struct Player : Machine {
    Player(int count, const Settings& settings, const scenes::LinkQuality& link, std::uint64_t seed)
        : Machine(count, settings), client(world, {.session = seed}), up(link, 2 * seed), down(link, 2 * seed + 1) {
        for (int car = 0; car < count; ++car) {
            EXPECT_TRUE(client.add_body(car, cars[car]));
        }
    }

    void set_link(const scenes::LinkQuality& link) { up.quality = down.quality = link; }

    Client client;
    scenes::LossyLink up;
    scenes::LossyLink down;
};

struct GameOptions {
    int players = 2;
    int cars = 2;
    scenes::LinkQuality link = slow_link;
    ServerOptions server;
    Settings settings;
    std::uint64_t seed = 1;
    float dt_s = frame_s;
};

/// A server, and players who each drive the car of their own number.
struct Game {
    explicit Game(const GameOptions& game_options = {})
        : options(game_options), host(options.cars, options.settings), server(host.world, options.server) {
        for (int car = 0; car < options.cars; ++car) {
            EXPECT_TRUE(server.add_body(car, host.cars[car]));
        }
        for (int player = 0; player < options.players; ++player) {
            join();
            EXPECT_TRUE(player >= options.cars || server.set_driver(player, player));
        }
        settle();
    }

    Player& join(const std::optional<Settings>& settings = {}) {
        const std::uint64_t session = 100 * options.seed + players.size();
        server.add_client(static_cast<ClientId>(players.size()), {.session = session});
        return players.emplace_back(options.cars, settings.value_or(options.settings), options.link, session);
    }

    void step() {
        now_s += options.dt_s;
        for (ClientId name = 0; name < players.size(); ++name) {
            Player& player = players[name];
            player.step(options.dt_s);
            for (const Datagram& datagram : player.client.update(options.dt_s)) {
                player.up.send(datagram.bytes, now_s);
            }
            player.up.deliver(now_s, [&](auto bytes) { faults += server.receive(name, bytes) ? 0 : 1; });
        }
        host.step(options.dt_s);
        for (const Datagram& datagram : server.update(options.dt_s)) {
            largest_datagram = std::max(largest_datagram, datagram.bytes.size());
            if (datagram.client < players.size()) {
                players[datagram.client].down.send(datagram.bytes, now_s);
            }
        }
        for (const Refusal& refusal : server.refusals()) {
            ++refused[refusal.reason];
        }
        for (Player& player : players) {
            player.down.deliver(now_s, [&](auto bytes) { faults += player.client.receive(bytes) ? 0 : 1; });
        }
    }

    /// `each_step` runs before each.
    void run(float seconds, const std::function<void()>& each_step = [] {}) {
        for (long steps = std::lround(seconds / options.dt_s); steps > 0; --steps) {
            each_step();
            step();
        }
    }

    /// Until no machine has had anything to say for a while.
    void settle() {
        const auto is_idle = [](const Player& player) { return player.client.is_idle(); };
        for (double since_s = now_s, end_s = now_s + 60; now_s - since_s < 0.3; step()) {
            since_s = server.is_idle() && std::ranges::all_of(players, is_idle) ? since_s : now_s;
            ASSERT_LT(now_s, end_s) << "it never settles";
        }
    }

    [[nodiscard]] bool agrees() const {
        return std::ranges::all_of(players, [&](const Player& player) {
            bool is_same = true;
            for (int car = 0; car < options.cars; ++car) {
                is_same = is_same && player.hash(car) == host.hash(car);
            }
            return is_same;
        });
    }

    GameOptions options;
    Machine host;
    Server server;
    std::deque<Player> players;
    double now_s = 0.0;
    std::map<Refusal::Reason, int> refused;
    int faults = 0;
    std::size_t largest_datagram = 0;
};

} // namespace crushform::test
