#pragma once

#include "net/socket.hpp"

/// The cryptography. No other file sees libsodium.
namespace crushform::net {

using Key = std::array<std::byte, 32>;
using Salt = std::array<std::byte, 16>;
using Tag = std::array<std::byte, 16>;

/// Call it before the rest, as often as you like.
Status prepare_keys();

void fill_randomly(std::span<std::byte> bytes);

/// Argon2id, which takes 64 MiB and about a tenth of a second. No password gives zeros, at once.
Result<Key> stretch_password(std::string_view password, const Salt& salt);

/// Keyed BLAKE2b.
Tag sign(const Key& key, ByteSpan message);
/// It takes the same time wherever they differ.
bool same_tag(const Tag& a, const Tag& b);

struct KeyPair {
    Key public_key{};
    Key secret_key{};
};

KeyPair make_key_pair();

struct SessionKeys {
    /// The same at both ends. It is in every packet, so only senders who cannot see the traffic do not know it.
    std::uint64_t id = 0;
    Key sending{};
    Key receiving{};
};

enum class Role { client, server };

/// X25519, hashed with the password's key and the cookie's tag. Nothing if the other end's key is a weak one.
std::optional<SessionKeys> agree_on_keys(Role role, const KeyPair& own, const Key& other, const Key& password,
                                         const Tag& cookie);

/// ChaCha20-Poly1305, of which the result is longer by a tag. A key must never be used twice with one sequence number.
Bytes encrypt(const Key& key, std::uint64_t sequence, ByteSpan header, ByteSpan message);
std::optional<Bytes> decrypt(const Key& key, std::uint64_t sequence, ByteSpan header, ByteSpan encrypted);

} // namespace crushform::net
