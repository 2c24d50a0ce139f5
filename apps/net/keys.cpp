#include "net/keys.hpp"

#include "core/stream/bytes.hpp"

#include <sodium.h>

namespace crushform::net {
namespace {

static_assert(sizeof(Key) == crypto_kx_PUBLICKEYBYTES);
static_assert(sizeof(Key) == crypto_aead_chacha20poly1305_ietf_KEYBYTES);
static_assert(sizeof(Tag) == crypto_aead_chacha20poly1305_ietf_ABYTES);
static_assert(sizeof(Salt) == crypto_pwhash_SALTBYTES);

// Both ends must use the same cost, so it does not follow libsodium's defaults.
constexpr unsigned long long password_passes = 2;
constexpr std::size_t password_memory_bytes = std::size_t{64} << 20U;

const unsigned char* in(ByteSpan bytes) {
    return reinterpret_cast<const unsigned char*>(bytes.data());
}

unsigned char* out(std::span<std::byte> bytes) {
    return reinterpret_cast<unsigned char*>(bytes.data());
}

template <typename Digest>
Digest hash(const Key& key, std::initializer_list<ByteSpan> parts) {
    Digest digest{};
    crypto_generichash_state state;
    crypto_generichash_init(&state, in(key), key.size(), digest.size());
    for (const ByteSpan part : parts) {
        crypto_generichash_update(&state, in(part), part.size());
    }
    crypto_generichash_final(&state, out(digest), digest.size());
    return digest;
}

auto nonce_of(std::uint64_t sequence) {
    std::array<std::byte, crypto_aead_chacha20poly1305_ietf_NPUBBYTES> nonce{};
    detail::ByteWriter{nonce.begin()}.put(sequence);
    return nonce;
}

} // namespace

Status prepare_keys() {
    return sodium_init() < 0 ? Status{Error{"libsodium cannot start; check that the system gives random numbers"}}
                             : Status{};
}

void fill_randomly(std::span<std::byte> bytes) {
    randombytes_buf(bytes.data(), bytes.size());
}

Result<Key> stretch_password(std::string_view password, const Salt& salt) {
    Key key{};
    if (!password.empty() && crypto_pwhash(out(key), key.size(), password.data(), password.size(), in(salt),
                                           password_passes, password_memory_bytes, crypto_pwhash_ALG_ARGON2ID13) != 0) {
        return Error{"cannot hash the password, which takes 64 MiB; free some memory"};
    }
    return key;
}

Tag sign(const Key& key, ByteSpan message) {
    return hash<Tag>(key, {message});
}

bool same_tag(const Tag& a, const Tag& b) {
    return crypto_verify_16(in(a), in(b)) == 0;
}

KeyPair make_key_pair() {
    KeyPair pair;
    crypto_kx_keypair(out(pair.public_key), out(pair.secret_key));
    return pair;
}

std::optional<SessionKeys> agree_on_keys(Role role, const KeyPair& own, const Key& other, const Key& password,
                                         const Tag& cookie) {
    const bool is_client = role == Role::client;
    const auto exchange = is_client ? crypto_kx_client_session_keys : crypto_kx_server_session_keys;
    Key receiving{};
    Key sending{};
    if (exchange(out(receiving), out(sending), in(own.public_key), in(own.secret_key), in(other)) != 0) {
        return std::nullopt;
    }
    const Tag id = sign(is_client ? sending : receiving, cookie);
    return SessionKeys{.id = detail::ByteReader{id}.get<std::uint64_t>(),
                       .sending = hash<Key>(sending, {password, cookie}),
                       .receiving = hash<Key>(receiving, {password, cookie})};
}

Bytes encrypt(const Key& key, std::uint64_t sequence, ByteSpan header, ByteSpan message) {
    Bytes encrypted(message.size() + sizeof(Tag));
    crypto_aead_chacha20poly1305_ietf_encrypt(out(encrypted), nullptr, in(message), message.size(), in(header),
                                              header.size(), nullptr, in(nonce_of(sequence)), in(key));
    return encrypted;
}

std::optional<Bytes> decrypt(const Key& key, std::uint64_t sequence, ByteSpan header, ByteSpan encrypted) {
    if (encrypted.size() <= sizeof(Tag)) {
        return std::nullopt;
    }
    Bytes message(encrypted.size() - sizeof(Tag));
    if (crypto_aead_chacha20poly1305_ietf_decrypt(out(message), nullptr, nullptr, in(encrypted), encrypted.size(),
                                                  in(header), header.size(), in(nonce_of(sequence)), in(key)) != 0) {
        return std::nullopt;
    }
    return message;
}

} // namespace crushform::net
