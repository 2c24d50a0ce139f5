#pragma once

#include "scenes/lossy_link.hpp"
#include "scenes/net/game.hpp"

namespace crushform::scenes::net {

/// A server and its clients in one process, each client at the end of a lossy link. A seed gives one outcome.
class Simulation {
public:
    static constexpr float step_s = 1.0F / 60;

    struct Guest {
        GameClient game;
        LossyLink to_server;
        LossyLink from_server;
    };

    static Result<Simulation> start(const std::shared_ptr<const Rig>& rig, const Settings& settings,
                                    const GameOptions& options, const LinkQuality& quality);

    /// Adds a client, which gets the next car.
    Status join();
    void step();
    /// Stops the cars, and steps until nothing has moved or been left to send for a second. Returns false if that had
    /// not happened after `longest_s`.
    bool settle(float longest_s = 60.0F);

    /// The server's, and then each client's.
    [[nodiscard]] std::vector<std::uint64_t> hashes() const;

    GameServer server;
    std::vector<Guest> guests;
    std::map<Refusal::Reason, int> refusals;
    /// Summed over the clients, since each joined.
    double client_seconds = 0.0;
    std::size_t longest_datagram_bytes = 0;

private:
    Simulation(GameServer game, std::shared_ptr<const Rig> rig, GameOptions options, const LinkQuality& quality);

    void send(LossyLink& link, const Datagram& datagram);

    std::shared_ptr<const Rig> rig_;
    GameOptions options_;
    LinkQuality quality_;
    double now_s_ = 0.0;
};

} // namespace crushform::scenes::net
