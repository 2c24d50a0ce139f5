#pragma once

#include "net/socket.hpp"
#include "sandbox/game.hpp"
#include "scenes/net/game.hpp"

#include <functional>

namespace crushform::sandbox {

struct SessionOptions {
    Network::Role role = Network::Role::alone;
    /// Where a host listens, and whom a guest joins.
    net::Address address;
    /// Empty for none.
    std::string password;
    double timeout_s = 5.0;
    /// Takes a line about who came or went. It must be set for a host or a guest.
    std::function<void(const std::string&)> log;
};

/// The cars and their physics: on this machine alone, or shared with others.
class Session {
public:
    static Result<std::unique_ptr<Session>> start(const std::shared_ptr<const Rig>& rig, const Settings& settings,
                                                  const SessionOptions& options);
    virtual ~Session() = default;

    /// A guest's is made anew when it gets in.
    [[nodiscard]] virtual scenes::Stage& stage() = 0;
    [[nodiscard]] virtual scenes::net::Venue venue() { return scenes::net::Venue::proving_ground; }
    /// The player's place among the stage's cars. A guest has none while it is outside the game.
    [[nodiscard]] virtual std::optional<std::size_t> seat() { return 0; }
    [[nodiscard]] virtual Network network() = 0;
    /// Whether every car is at rest, and the other machines have all the damage.
    [[nodiscard]] virtual bool is_settled() = 0;

    /// An error is a host's refusal.
    virtual Status step(const scenes::Driving& driving) = 0;
};

} // namespace crushform::sandbox
