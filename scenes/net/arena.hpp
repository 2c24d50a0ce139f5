#pragma once

#include "scenes/net/game.hpp"

/// What a server and a client do alike.
namespace crushform::scenes::net {

inline constexpr Driving braking{.brake = 1.0F};

/// Gives an empty stage its venue and its cars, and names each car by its number to `damage`, a Server or a Client.
template <typename Damage>
Status set_up_arena(Stage& stage, const std::shared_ptr<const Rig>& rig, Venue venue, int cars, Damage& damage);

std::uint64_t hash_of_cars(const Stage& stage);
bool cars_are_at_rest(const Stage& stage);

Status check_datagram_bytes(int bytes);
/// What is left of a connection for Crushform's own datagrams.
ConnectionOptions for_damage(const ConnectionOptions& connection);
/// What Crushform sent, or nothing if the datagram is of another kind.
std::optional<std::span<const std::byte>> damage_in(std::span<const std::byte> datagram);
/// Adds Crushform's datagrams to a frame's motion, and counts both.
void add_damage(std::span<const Datagram> damage, std::vector<Datagram>& datagrams, Traffic& traffic);

} // namespace crushform::scenes::net
