#pragma once

#include "net/handshake.hpp"
#include "net/session.hpp"
#include "net/terms.hpp"

#include <map>

namespace crushform::net {

struct ListenerOptions {
    /// Empty for none.
    std::string password;
    Terms terms;
    int max_clients = 16;
    /// A client's packets beyond this many in one poll are dropped before they are decrypted.
    int packets_per_poll = 32;
    /// A client is dropped after this long without a packet.
    double timeout_s = 5.0;
};

struct ListenerEvent {
    enum class Kind { joined, data, left, refused };

    Kind kind = Kind::data;
    /// Never used twice. A refused client has none.
    ClientId client = 0;
    Address address;
    /// Of one that joined: for its ConnectionOptions.
    std::uint64_t session = 0;
    /// Of one that joined: the place in the game that it asked for, unchecked.
    std::optional<std::uint32_t> seat;
    Bytes payload;
    /// Why it left or was refused.
    std::string reason;
};

/// The server's end of the transport: it lets clients in, and carries their datagrams, which may still be lost or out
/// of order. It knows nothing of the game.
class Listener {
public:
    static Result<Listener> open(Socket socket, ListenerOptions options);

    [[nodiscard]] Address address() const { return socket_.address(); }
    [[nodiscard]] int clients() const { return static_cast<int>(peers_.size()); }

    /// Call it once a frame, with the seconds since the server started. It goes on reading for `wait_s`, the rest of
    /// the frame, so that a flood does not pile up in the socket and crowd out other packets.
    std::vector<ListenerEvent> poll(double now_s, double wait_s = 0.0);
    /// At most `largest_payload_bytes`. It does nothing for a client that has left.
    void send(ClientId client, ByteSpan payload);
    /// Says goodbye to a client and forgets it, without an event.
    void dismiss(ClientId client);
    void dismiss_all();

private:
    struct Peer {
        Address address;
        Session session;
        /// When its cookie was issued.
        std::uint64_t since_ms = 0;
        int packets_this_poll = 0;
    };
    using Peers = std::map<ClientId, Peer>;

    /// A cookie is answered once, so that a recorded request cannot start its session again.
    struct SpentCookie {
        std::uint64_t issued_ms = 0;
        /// Sent again if the request is.
        Bytes answer;
    };

    Listener(Socket socket, ListenerOptions options) : socket_(std::move(socket)), options_(std::move(options)) {}

    void take(const Arrival& arrival);
    void take_sealed(Peers::iterator peer, ByteSpan packet);
    void answer_hello(const Address& from, const Handshake& hello);
    void answer_request(const Address& from, const Handshake& request);
    Bytes admit(const Address& from, const Handshake& request);
    void tend_peers();
    Peers::iterator find_peer(const Address& address);
    Peers::iterator drop(Peers::iterator peer, std::string reason);
    void note_refusal(const Address& address, std::string reason);
    [[nodiscard]] Tag cookie_tag(const Address& address, const Key& client_key, std::uint64_t issued_ms) const;
    [[nodiscard]] std::uint64_t now_ms() const { return static_cast<std::uint64_t>(now_s_ * 1000.0); }

    Socket socket_;
    ListenerOptions options_;
    KeyPair key_pair_;
    Salt salt_{};
    Key password_key_{};
    Key cookie_key_{};

    Peers peers_;
    ClientId next_client_ = 1;
    std::map<Tag, SpentCookie> spent_;
    std::vector<ListenerEvent> events_;
    double now_s_ = 0.0;
    int requests_this_poll_ = 0;
    /// How many more refusals may be reported just now.
    double refusal_allowance_ = 0.0;
};

} // namespace crushform::net
