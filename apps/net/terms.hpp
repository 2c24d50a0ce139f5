#pragma once

#include "net/socket.hpp"

#include <crushform/world.hpp>

#include <map>

/// What a server and a client must agree on.
namespace crushform::net {

/// From each name to its value, both in printable ASCII, and with no "=" in a name. All must fit in one datagram.
using Terms = std::map<std::string, std::string>;

/// The program's version, the car, and the settings that decide what a crash does and what a client may report.
Terms terms_of(const Rig& rig, const Settings& settings);

/// A line of NAME=VALUE for each.
Bytes write_terms(const Terms& terms);
/// It takes any bytes, and what it gives is short and safe to print.
Terms read_terms(ByteSpan bytes);

/// Names the first few, or is empty if there are none.
std::string describe_differences(const Terms& server, const Terms& client);
std::string describe_difference(const std::string& name, const std::string& server, const std::string& client);

/// Sixteen digits.
std::string to_hex(std::uint64_t hash);

} // namespace crushform::net
