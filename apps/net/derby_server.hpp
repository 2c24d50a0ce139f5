#pragma once

#include "net/clock.hpp"
#include "net/listener.hpp"
#include "scenes/net/game.hpp"

namespace crushform::net {

struct DerbyServerOptions {
    /// The transport sets `datagram_bytes`. Each car that the server does not drive is a place for one client.
    scenes::net::GameOptions game;
    /// Empty for none.
    std::string password;
    double timeout_s = 5.0;
    /// Takes a line about who came or went. It must be set.
    std::function<void(const std::string&)> log;
};

/// The networked derby's server, on UDP: all that joins a game to the transport.
class DerbyServer {
public:
    static Result<DerbyServer> start(Socket socket, const std::shared_ptr<const Rig>& rig, const Settings& settings,
                                     DerbyServerOptions options);

    /// One frame: it reads for `wait_s`, steps the game, and sends what that gives.
    void step(float dt_s, double wait_s = 0.0);
    /// Tells the clients, so that they need not wait to notice.
    void close() { listener_.dismiss_all(); }

    [[nodiscard]] scenes::net::GameServer& game() { return game_; }
    [[nodiscard]] const Listener& listener() const { return listener_; }

private:
    DerbyServer(scenes::net::GameServer game, Listener listener, std::function<void(const std::string&)> log)
        : game_(std::move(game)), listener_(std::move(listener)), log_(std::move(log)) {}

    void handle(const ListenerEvent& event);

    scenes::net::GameServer game_;
    Listener listener_;
    std::function<void(const std::string&)> log_;
    Clock clock_;
};

} // namespace crushform::net
