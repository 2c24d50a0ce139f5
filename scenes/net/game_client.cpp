#include "scenes/derby.hpp"
#include "scenes/net/arena.hpp"
#include "scenes/net/follower.hpp"

#include <algorithm>
#include <cmath>

namespace crushform::scenes::net {
namespace {

/// Reads the server's clock from this one's, by taking each way of a round trip to be as long as the other.
class ServerClock {
public:
    void hear(const MotionMessage& message, double now_s) {
        if (message.client_s <= 0 || message.server_s <= newest_s_) {
            return;
        }
        newest_s_ = message.server_s;
        const double ahead_s = message.server_s + std::max(now_s - message.client_s, 0.0) / 2 - now_s;
        readings_ = std::abs(ahead_s - ahead_s_) > jump_s ? 1 : std::min(readings_ + 1, most_readings);
        ahead_s_ += (ahead_s - ahead_s_) / readings_;
    }

    [[nodiscard]] bool is_set() const { return readings_ > 0; }
    [[nodiscard]] double at(double now_s) const { return now_s + ahead_s_; }

private:
    /// The mean of this many evens out jitter. A reading that is farther off means that a machine has stalled.
    static constexpr int most_readings = 20;
    static constexpr double jump_s = 0.5;

    double ahead_s_ = 0.0;
    double newest_s_ = 0.0;
    int readings_ = 0;
};

/// All that starts afresh with each connection.
struct Session {
    std::optional<Seat> seat;
    ServerClock clock;
    std::vector<Follower> followers;
    /// The cars stand still until all have their place and their dents, without which wrecks would overlap.
    bool is_playing = false;
    std::optional<DerbyDriver> driver;
};

struct Scene {
    Scene(const Settings& settings, const ConnectionOptions& connection)
        : stage(settings), damage(stage.world(), for_damage(connection)) {}

    Stage stage;
    Client damage;
    Venue venue = Venue::arena;
};

} // namespace

struct GameClient::State {
    Status take_seat(const Seat& seat) {
        if (std::ssize(scene->stage.cars()) != seat.cars || scene->venue != seat.venue) {
            auto fresh = std::make_unique<Scene>(scene->stage.world().settings(), connection);
            fresh->venue = seat.venue;
            if (Status built = set_up_arena(fresh->stage, rig, seat.venue, seat.cars, fresh->damage); !built) {
                return built;
            }
            scene = std::move(fresh);
        }
        session.seat = seat;
        session.followers.resize(seat.cars);
        return {};
    }

    void start_if_ready() {
        bool is_ready = session.seat && session.clock.is_set();
        for (CarNumber number = 0; number < session.followers.size(); ++number) {
            is_ready = is_ready && session.followers[number].latest() &&
                       scene->damage.sync(number).state != BodySync::State::waiting;
        }
        for (CarNumber number = 0; is_ready && number < session.followers.size(); ++number) {
            session.followers[number].place(*scene->stage.cars()[number], session.clock.at(now_s));
        }
        session.is_playing = is_ready;
    }

    void move_cars(float dt_s) {
        const Stage& stage = scene->stage;
        Car& own = *stage.cars()[session.seat->car];
        if (derby_seed) {
            if (!session.driver) {
                session.driver.emplace(own, *derby_seed);
            }
            driving = session.driver->decide(stage);
        }
        own.drive(driving);
        for (CarNumber number = 0; number < session.followers.size(); ++number) {
            if (number != session.seat->car) {
                session.followers[number].steer(stage, *stage.cars()[number], session.clock.at(now_s), dt_s);
            }
        }
    }

    void send_motion() {
        MotionMessage message{session.clock.at(now_s), now_s};
        if (session.is_playing) {
            const CarNumber own = session.seat->car;
            message.states.push_back(state_of(*scene->stage.cars()[own], own, driving, message.server_s));
        }
        write_motion(message, 0, connection, datagrams);
    }

    std::shared_ptr<const Rig> rig;
    ConnectionOptions connection;
    std::unique_ptr<Scene> scene;
    Session session;
    Driving driving = braking;
    std::optional<std::uint64_t> derby_seed;
    std::vector<Datagram> datagrams;
    Traffic traffic;
    double now_s = 0.0;
    double next_motion_s = 0.0;
};

Result<GameClient> GameClient::start(const std::shared_ptr<const Rig>& rig, const Settings& settings,
                                     const ConnectionOptions& connection) {
    if (const Status checked = check_datagram_bytes(connection.datagram_bytes); !checked) {
        return checked.error();
    }
    if (const Result<Car*> trial = Stage{settings}.add_car(rig); !trial) {
        return trial.error();
    }
    return GameClient{std::make_unique<State>(State{rig, connection, std::make_unique<Scene>(settings, connection)})};
}

GameClient::GameClient(std::unique_ptr<State> state) : state_(std::move(state)) {}
GameClient::GameClient(GameClient&&) noexcept = default;
GameClient& GameClient::operator=(GameClient&&) noexcept = default;
GameClient::~GameClient() = default;

void GameClient::reconnect(std::uint64_t session) {
    state_->connection.session = session;
    state_->session = {};
    state_->scene->damage.reconnect(for_damage(state_->connection));
}

void GameClient::drive(const Driving& driving) {
    const auto within = [](float value, float least) {
        return std::isnan(value) ? 0.0F : std::clamp(value, least, 1.0F);
    };
    state_->driving = {within(driving.throttle, -1.0F), within(driving.steering, -1.0F), within(driving.brake, 0.0F),
                       within(driving.hand_brake, 0.0F)};
    state_->derby_seed.reset();
}

void GameClient::drive_derby(std::uint64_t seed) {
    state_->derby_seed = seed;
    state_->session.driver.reset();
}

void GameClient::stop_driving() {
    drive(braking);
}

Status GameClient::receive(std::span<const std::byte> datagram) {
    State& state = *state_;
    Session& session = state.session;
    if (const auto damage = damage_in(datagram)) {
        // The seat may yet call for another scene, which must have the connection from its start.
        return session.seat ? state.scene->damage.receive(*damage) : Status{};
    }
    const Result<MotionMessage> message = read_motion(datagram, state.connection.session);
    if (!message) {
        return message.error();
    }
    if (!message->seat || (session.seat && session.seat->cars != message->seat->cars)) {
        return Error{"the datagram is not from this game's server"};
    }
    if (Status seated = session.seat ? Status{} : state.take_seat(*message->seat); !seated) {
        return seated;
    }
    session.clock.hear(*message, state.now_s);
    for (const CarState& motion : message->states) {
        session.followers[motion.car].hear(motion);
    }
    return {};
}

std::span<const Datagram> GameClient::step(float dt_s) {
    State& state = *state_;
    if (!state.session.is_playing) {
        state.start_if_ready();
    }
    if (state.session.is_playing) {
        state.move_cars(dt_s);
    }
    state.scene->stage.step(state.session.is_playing ? dt_s : 0.0F);
    state.now_s += dt_s;
    state.datagrams.clear();
    if (state.now_s >= state.next_motion_s) {
        state.next_motion_s = state.now_s + motion_interval_s - dt_s / 2;
        state.send_motion();
    }
    add_damage(state.session.seat ? state.scene->damage.update(dt_s) : std::span<const Datagram>{}, state.datagrams,
               state.traffic);
    return state.datagrams;
}

std::optional<CarNumber> GameClient::car() const {
    return state_->session.seat ? std::optional{state_->session.seat->car} : std::nullopt;
}

Venue GameClient::venue() const {
    return state_->scene->venue;
}

bool GameClient::is_playing() const {
    return state_->session.is_playing;
}

Stage& GameClient::stage() const {
    return state_->scene->stage;
}

World& GameClient::world() const {
    return stage().world();
}

std::uint64_t GameClient::hash() const {
    return hash_of_cars(stage());
}

bool GameClient::is_settled() const {
    bool is_settled = is_playing() && cars_are_at_rest(stage()) && damage().is_idle();
    for (CarNumber number = 0; number < stage().cars().size(); ++number) {
        is_settled = is_settled && damage().sync(number).state == BodySync::State::in_step;
    }
    return is_settled;
}

const Client& GameClient::damage() const {
    return state_->scene->damage;
}

const Traffic& GameClient::traffic() const {
    return state_->traffic;
}

} // namespace crushform::scenes::net
