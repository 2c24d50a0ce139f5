#pragma once

#include "net/keys.hpp"

/// The packets that come before a session. docs/serve.md has their layout.
namespace crushform::net {

inline constexpr std::uint8_t protocol_version = 1;

/// Shows that a client gets what is sent to its address. The server checks it without having kept it.
struct Cookie {
    /// By the server's clock.
    std::uint64_t issued_ms = 0;
    Tag tag{};
};

/// Its tag, kind, version and client key keep their places in every version, so that any two can name each other.
struct Handshake {
    enum class Kind : std::uint8_t { hello = 1, other_version, challenge, request, wrong_password };

    Kind kind = Kind::hello;
    std::uint8_t version = protocol_version;
    /// New for each attempt. The server's answers repeat it, which nobody off the path can.
    Key client_key{};

    /// Of a challenge and a request.
    Cookie cookie;

    /// Of a challenge.
    Key server_key{};
    Salt salt{};
    bool has_password = false;

    /// Of a request: the session's first packet, which holds the client's terms.
    Bytes sealed;
};

/// A hello is padded to the length of a challenge, and every other answer to one is shorter.
Bytes write_handshake(const Handshake& handshake);
/// Nothing unless the length is right. Of another version, only the fields that keep their places are read.
std::optional<Handshake> read_handshake(ByteSpan datagram);

} // namespace crushform::net
