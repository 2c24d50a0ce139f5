#pragma once

#include "scenes/net/game.hpp"

/// How the cars' motion travels. It is never sent again, since newer is always on its way.
namespace crushform::scenes::net {

/// The first byte of every datagram.
enum class Cargo : std::uint8_t { damage, motion };

inline constexpr double motion_interval_s = 0.05;

/// What the machine that simulates a car says of it.
struct CarState {
    CarNumber car = 0;
    /// On the server's clock.
    double time_s = 0.0;
    /// Of the center of mass.
    Vec3 center{0.0F};
    Quat rotation = Pose{}.rotation;
    Vec3 velocity_mps{0.0F};
    Vec3 spin_radps{0.0F};
    Driving driving;
};

/// What a server tells each client of the game.
struct Seat {
    int cars = 0;
    CarNumber car = 0;
    Venue venue = Venue::arena;
};

struct MotionMessage {
    /// On the server's clock, which a client can only estimate.
    double server_s = 0.0;
    /// From a client, its own clock. From the server, the newest that it has had of those plus how long it has held it,
    /// which times the round trip; 0 if it has had none.
    double client_s = 0.0;
    /// Only from the server.
    std::optional<Seat> seat;
    std::vector<CarState> states;
};

/// Adds as many datagrams as the states take, each of which can be read alone.
void write_motion(const MotionMessage& message, ClientId client, const ConnectionOptions& connection,
                  std::vector<Datagram>& datagrams);

/// Refused if it is of another session, or if any number in it is out of a car's reach.
Result<MotionMessage> read_motion(std::span<const std::byte> datagram, std::uint64_t session);

} // namespace crushform::scenes::net
