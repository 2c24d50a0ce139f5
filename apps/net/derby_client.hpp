#pragma once

#include "net/clock.hpp"
#include "net/connection.hpp"
#include "scenes/net/game.hpp"

namespace crushform::net {

struct DerbyClientOptions {
    Address server;
    /// Empty for none.
    std::string password;
    /// The car to ask for. When it connects again, it asks for the one that it had.
    std::optional<scenes::net::CarNumber> car;
    double timeout_s = 5.0;
    /// Takes a line about the connection. It must be set.
    std::function<void(const std::string&)> log;
};

/// The networked derby's client, on UDP. When it loses the server its game stands still, until it gets back in.
class DerbyClient {
public:
    static Result<DerbyClient> start(const std::shared_ptr<const Rig>& rig, const Settings& settings,
                                     DerbyClientOptions options);

    /// One frame: it reads, steps the game, and sends what that gives. An error is the server's refusal.
    Status step(float dt_s);
    /// Frees its car at once. Step it no more.
    void leave() { connection_.leave(); }

    /// Whether it is connected, and every car has its place and its damage.
    [[nodiscard]] bool is_playing() const { return car_.has_value(); }
    [[nodiscard]] const Connection& connection() const { return connection_; }
    /// Drive and draw through this.
    [[nodiscard]] scenes::net::GameClient& game() { return game_; }

private:
    DerbyClient(scenes::net::GameClient game, Connection connection, DerbyClientOptions options)
        : game_(std::move(game)), connection_(std::move(connection)), server_(to_string(options.server)),
          log_(std::move(options.log)) {}

    void handle(const ConnectionEvent& event);

    scenes::net::GameClient game_;
    Connection connection_;
    std::string server_;
    std::function<void(const std::string&)> log_;
    std::optional<scenes::net::CarNumber> car_;
    Clock clock_;
};

} // namespace crushform::net
