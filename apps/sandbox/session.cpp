#include "sandbox/session.hpp"

#include "net/derby_client.hpp"
#include "net/derby_server.hpp"
#include "scenes/derby.hpp"
#include "scenes/net/arena.hpp"
#include "scenes/proving_ground.hpp"

namespace crushform::sandbox {
namespace {

using scenes::ProvingGround;

class Alone final : public Session {
public:
    explicit Alone(const Settings& settings) : stage_(settings) {}

    Status build(const std::shared_ptr<const Rig>& rig) {
        Status built = scenes::build_proving_ground(stage_, rig);
        for (int rival = 1; built && rival <= ProvingGround::rivals; ++rival) {
            rivals_.emplace_back(*stage_.cars()[ProvingGround::cars - rival], rival);
        }
        return built;
    }

    scenes::Stage& stage() override { return stage_; }
    Network network() override { return {.hash = scenes::net::hash_of_cars(stage_)}; }
    bool is_settled() override { return scenes::net::cars_are_at_rest(stage_); }

    Status step(const scenes::Driving& driving) override {
        for (const auto& car : stage_.cars()) {
            car->drive(car == stage_.cars().front() ? driving : scenes::net::braking);
        }
        for (scenes::DerbyDriver& rival : rivals_) {
            rival.car().drive(scenes::drive_rival(stage_, rival));
        }
        scenes::work_attractions(stage_);
        stage_.step(Game::step_s);
        return {};
    }

private:
    scenes::Stage stage_;
    std::vector<scenes::DerbyDriver> rivals_;
};

class Host final : public Session {
public:
    explicit Host(net::DerbyServer server) : server_(std::move(server)) {}
    ~Host() override { server_.close(); }

    scenes::Stage& stage() override { return server_.game().stage(); }
    bool is_settled() override { return server_.game().is_settled(); }

    Network network() override {
        const scenes::net::Traffic& sent = server_.game().traffic();
        return {Network::Role::host, server_.listener().clients(), sent.damage_bytes, sent.motion_bytes,
                server_.game().hash()};
    }

    Status step(const scenes::Driving& driving) override {
        server_.game().drive(driving);
        server_.step(Game::step_s);
        return {};
    }

private:
    net::DerbyServer server_;
};

class Guest final : public Session {
public:
    explicit Guest(net::DerbyClient client) : client_(std::move(client)) {}
    ~Guest() override { client_.leave(); }

    scenes::Stage& stage() override { return client_.game().stage(); }
    scenes::net::Venue venue() override { return client_.game().venue(); }
    bool is_settled() override { return client_.is_playing() && client_.game().is_settled(); }

    std::optional<std::size_t> seat() override { return client_.is_playing() ? client_.game().car() : std::nullopt; }

    Network network() override {
        const scenes::net::Traffic& sent = client_.game().traffic();
        return {Network::Role::guest, 0, sent.damage_bytes, sent.motion_bytes, client_.game().hash()};
    }

    Status step(const scenes::Driving& driving) override {
        client_.game().drive(driving);
        return client_.step(Game::step_s);
    }

private:
    net::DerbyClient client_;
};

Result<std::unique_ptr<Session>> start_host(const std::shared_ptr<const Rig>& rig, const Settings& settings,
                                            const SessionOptions& options) {
    auto socket = net::Socket::open(options.address);
    if (!socket) {
        return socket.error();
    }
    auto server = net::DerbyServer::start(*std::move(socket), rig, settings,
                                          {.game = {.cars = ProvingGround::cars,
                                                    .server_cars = ProvingGround::rivals,
                                                    .damage = {.clients_may_repair = true},
                                                    .venue = scenes::net::Venue::proving_ground,
                                                    .has_player = true},
                                           .password = options.password,
                                           .timeout_s = options.timeout_s,
                                           .log = options.log});
    if (!server) {
        return server.error();
    }
    options.log("Listening on " + net::to_string(server->listener().address()));
    return {std::make_unique<Host>(*std::move(server))};
}

} // namespace

Result<std::unique_ptr<Session>> Session::start(const std::shared_ptr<const Rig>& rig, const Settings& settings,
                                                const SessionOptions& options) {
    if (options.role == Network::Role::host) {
        return start_host(rig, settings, options);
    }
    if (options.role == Network::Role::guest) {
        auto client = net::DerbyClient::start(rig, settings,
                                              {.server = options.address,
                                               .password = options.password,
                                               .timeout_s = options.timeout_s,
                                               .log = options.log});
        if (!client) {
            return client.error();
        }
        return {std::make_unique<Guest>(*std::move(client))};
    }
    auto alone = std::make_unique<Alone>(settings);
    if (const Status built = alone->build(rig); !built) {
        return built.error();
    }
    return {std::move(alone)};
}

} // namespace crushform::sandbox
