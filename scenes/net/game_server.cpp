#include "scenes/derby.hpp"
#include "scenes/net/arena.hpp"
#include "scenes/net/follower.hpp"
#include "scenes/proving_ground.hpp"

#include <algorithm>
#include <map>

namespace crushform::scenes::net {
namespace {

struct Player {
    ConnectionOptions connection;
    CarNumber car = 0;
    /// The newest reading of its clock, and when that came.
    double client_s = 0.0;
    double heard_s = 0.0;
};

/// Who moves a car. Until its player has said where it is, the server does.
struct Slot {
    Follower follower;
    std::optional<DerbyDriver> driver;
    Driving driving = braking;
};

} // namespace

struct GameServer::State {
    State(const Settings& settings, const GameOptions& game)
        : options(game), stage(settings), damage(stage.world(), game.damage), slots(game.cars) {}

    [[nodiscard]] bool is_free(CarNumber car) const {
        return car < static_cast<CarNumber>(options.cars - options.server_cars) && (car > 0 || !options.has_player) &&
               std::ranges::none_of(players, [&](const auto& entry) { return entry.second.car == car; });
    }

    void move_cars(float dt_s) {
        for (std::size_t number = 0; number < slots.size(); ++number) {
            Slot& slot = slots[number];
            Car& car = *stage.cars()[number];
            if (slot.follower.latest()) {
                slot.follower.steer(stage, car, now_s, dt_s);
            } else {
                slot.driving = !slot.driver                    ? (number == 0 ? own_driving : braking)
                               : options.venue == Venue::arena ? slot.driver->decide(stage)
                                                               : drive_rival(stage, *slot.driver);
                car.drive(slot.driving);
            }
        }
    }

    /// A player's word is passed on as it came, since the server's copy of its car is only a guess.
    void send_motion() {
        for (const auto& [client, player] : players) {
            MotionMessage message{now_s, player.client_s > 0 ? player.client_s + now_s - player.heard_s : 0.0,
                                  Seat{options.cars, player.car, options.venue}};
            for (CarNumber number = 0; number < slots.size(); ++number) {
                const Slot& slot = slots[number];
                if (!slot.follower.latest()) {
                    message.states.push_back(state_of(*stage.cars()[number], number, slot.driving, now_s));
                } else if (number != player.car) {
                    message.states.push_back(*slot.follower.latest());
                }
            }
            write_motion(message, client, player.connection, datagrams);
        }
    }

    GameOptions options;
    Stage stage;
    Server damage;
    std::vector<Slot> slots;
    std::map<ClientId, Player> players;
    std::vector<Datagram> datagrams;
    Traffic traffic;
    Driving own_driving = braking;
    double now_s = 0.0;
    double next_motion_s = 0.0;
};

Result<GameServer> GameServer::start(const std::shared_ptr<const Rig>& rig, const Settings& settings,
                                     const GameOptions& options) {
    if (options.cars < 2 || options.cars > most_cars) {
        return Error{"a game cannot have " + std::to_string(options.cars) + " cars; use 2 to " +
                     std::to_string(most_cars)};
    }
    if (options.server_cars < 0 || options.server_cars > options.cars) {
        return Error{"the server cannot drive " + std::to_string(options.server_cars) + " of " +
                     std::to_string(options.cars) + " cars"};
    }
    if (options.venue == Venue::proving_ground && options.cars != ProvingGround::cars) {
        return Error{"the proving ground has " + std::to_string(ProvingGround::cars) + " cars"};
    }
    if (const Status checked = check_datagram_bytes(options.datagram_bytes); !checked) {
        return checked.error();
    }
    auto state = std::make_unique<State>(settings, options);
    if (const Status built = set_up_arena(state->stage, rig, options.venue, options.cars, state->damage); !built) {
        return built.error();
    }
    for (int number = options.cars - options.server_cars; number < options.cars; ++number) {
        state->slots[number].driver.emplace(*state->stage.cars()[number], options.seed * 1000 + number);
    }
    return GameServer{std::move(state)};
}

GameServer::GameServer(std::unique_ptr<State> state) : state_(std::move(state)) {}
GameServer::GameServer(GameServer&&) noexcept = default;
GameServer& GameServer::operator=(GameServer&&) noexcept = default;
GameServer::~GameServer() = default;

Result<CarNumber> GameServer::join(ClientId client, std::uint64_t session, std::optional<CarNumber> wanted) {
    State& state = *state_;
    leave(client);
    for (CarNumber car = 0; car < state.slots.size() && !(wanted && state.is_free(*wanted)); ++car) {
        wanted = car;
    }
    if (!state.is_free(*wanted)) {
        return Error{"the game is full: all " + std::to_string(cars()) + " cars have a driver"};
    }
    const ConnectionOptions connection{session, state.options.datagram_bytes};
    state.players[client] = {connection, *wanted};
    state.damage.add_client(client, for_damage(connection));
    std::ignore = state.damage.set_driver(*wanted, client);
    return *wanted;
}

void GameServer::leave(ClientId client) {
    if (const auto player = state_->players.extract(client)) {
        state_->slots[player.mapped().car] = {};
        state_->damage.remove_client(client);
    }
}

Status GameServer::receive(ClientId client, std::span<const std::byte> datagram) {
    State& state = *state_;
    const auto found = state.players.find(client);
    if (found == state.players.end()) {
        return Error{"client " + std::to_string(client) + " has not joined the game"};
    }
    if (const auto damage = damage_in(datagram)) {
        return state.damage.receive(client, *damage);
    }
    Player& player = found->second;
    Result<MotionMessage> message = read_motion(datagram, player.connection.session);
    if (!message) {
        return message.error();
    }
    if (message->seat ||
        std::ranges::any_of(message->states, [&](const CarState& each) { return each.car != player.car; })) {
        return Error{"a client may move only its own car"};
    }
    if (message->client_s <= player.client_s) {
        return {};
    }
    player.client_s = message->client_s;
    player.heard_s = state.now_s;
    for (CarState& motion : message->states) {
        // One from the future would outrank all that follow it.
        motion.time_s = std::min(motion.time_s, state.now_s);
        state.slots[player.car].follower.hear(motion);
    }
    return {};
}

std::span<const Datagram> GameServer::step(float dt_s) {
    State& state = *state_;
    state.move_cars(dt_s);
    if (state.options.venue == Venue::proving_ground) {
        work_attractions(state.stage);
    }
    state.stage.step(dt_s);
    state.now_s += dt_s;
    state.datagrams.clear();
    if (state.now_s >= state.next_motion_s) {
        state.next_motion_s = state.now_s + motion_interval_s - dt_s / 2;
        state.send_motion();
    }
    add_damage(state.damage.update(dt_s), state.datagrams, state.traffic);
    return state.datagrams;
}

void GameServer::drive(const Driving& driving) {
    state_->own_driving = driving;
}

void GameServer::stop_driving() {
    for (Slot& slot : state_->slots) {
        slot.driver.reset();
    }
}

Stage& GameServer::stage() const {
    return state_->stage;
}

World& GameServer::world() const {
    return state_->stage.world();
}

int GameServer::cars() const {
    return state_->options.cars;
}

BodyId GameServer::body(CarNumber car) const {
    return state_->stage.cars().at(car)->body();
}

std::uint64_t GameServer::hash() const {
    return hash_of_cars(state_->stage);
}

bool GameServer::is_settled() const {
    return cars_are_at_rest(state_->stage) && state_->damage.is_idle();
}

const Server& GameServer::damage() const {
    return state_->damage;
}

const Traffic& GameServer::traffic() const {
    return state_->traffic;
}

} // namespace crushform::scenes::net
