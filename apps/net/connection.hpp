#pragma once

#include "net/handshake.hpp"
#include "net/session.hpp"
#include "net/terms.hpp"

namespace crushform::net {

struct JoinOptions {
    Address server;
    /// Empty for none.
    std::string password;
    Terms terms;
    /// The place in the game to ask for. The transport only carries it.
    std::optional<std::uint32_t> seat;
    /// After this long without a packet from the server, it connects afresh.
    double timeout_s = 5.0;
};

struct ConnectionEvent {
    enum class Kind {
        joined,
        data,
        /// It is trying to get back in.
        lost,
        /// The server has no room. It goes on trying, and says this once.
        full,
    };

    Kind kind = Kind::data;
    /// On joining: for its ConnectionOptions.
    std::uint64_t session = 0;
    Bytes payload;
};

/// A client's end of the transport. It keeps trying to be connected until the server refuses it for good.
class Connection {
public:
    static Result<Connection> open(JoinOptions options);

    [[nodiscard]] bool is_connected() const { return phase_ == Phase::connected; }
    /// Whether that was its latest answer.
    [[nodiscard]] bool is_server_full() const { return was_full_; }
    /// For when it next connects.
    void ask_for(std::uint32_t seat) { options_.seat = seat; }

    /// Call it once a frame, with the seconds on a steady clock. It waits only to hash the password, once for each run
    /// of the server. An error is a refusal that trying again cannot cure.
    Result<std::vector<ConnectionEvent>> poll(double now_s);
    /// At most `largest_payload_bytes`. It is lost unless connected.
    void send(ByteSpan payload);
    /// Frees its place on the server at once. The next poll would connect again.
    void leave();

private:
    enum class Phase { idle, greeting, requesting, connected };

    Connection(Socket socket, JoinOptions options) : socket_(std::move(socket)), options_(std::move(options)) {}

    Status take_handshake(const Handshake& handshake);
    Status answer_challenge(const Handshake& challenge);
    Status take_message(Message message);
    void keep_up();
    void lose();

    Socket socket_;
    JoinOptions options_;
    /// The password's key, and the salt that it was made with.
    Key password_key_{};
    std::optional<Salt> salt_;

    Phase phase_ = Phase::idle;
    KeyPair key_pair_;
    std::optional<Session> session_;
    /// The hello or request that awaits an answer, how often it has been sent, and when it next is.
    Bytes pending_;
    int sends_ = 0;
    double next_send_s_ = 0.0;
    bool was_full_ = false;
    std::vector<ConnectionEvent> events_;
    double now_s_ = 0.0;
};

} // namespace crushform::net
