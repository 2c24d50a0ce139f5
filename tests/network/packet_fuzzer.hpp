#pragma once

#include <cstddef>
#include <span>

namespace crushform::test {

/// Reads any bytes as a script of datagrams, messages and frames for a server and a client. It seals each properly, or
/// nothing would get past the checks. Returns whether both worlds can still save and load their bodies.
bool survives_packets(std::span<const std::byte> script);

} // namespace crushform::test
