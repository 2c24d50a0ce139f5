#pragma once

#include "net/clock.hpp"
#include "net/connection.hpp"
#include "net/listener.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <deque>
#include <functional>

/// A server and its clients on real loopback sockets, on ports that the system picks, and on the test's own clock.
namespace crushform::test {

using net::Bytes;

inline net::Socket loopback_socket() {
    return *net::Socket::open({});
}

inline Bytes bytes_of(std::string_view text) {
    const auto bytes = std::as_bytes(std::span{text});
    return {bytes.begin(), bytes.end()};
}

inline std::string text_of(net::ByteSpan bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline testing::AssertionResult mentions(const std::string& text, const std::vector<std::string>& words) {
    const auto is_said = [&](const std::string& word) { return text.find(word) != std::string::npos; };
    return testing::AssertionResult{std::ranges::all_of(words, is_said)} << text;
}

/// Stands on the path between one client and the server, and keeps a copy of all that passes.
struct Relay {
    explicit Relay(const net::Address& to) : server(to) {}

    void pass() {
        while (const auto arrival = socket.receive()) {
            const bool is_up = arrival->from != server;
            client = is_up ? arrival->from : client;
            (is_up ? up : down).emplace_back(arrival->bytes.begin(), arrival->bytes.end());
            if (!loses || !loses()) {
                socket.send(is_up ? server : client, arrival->bytes);
            }
        }
    }

    net::Socket socket = loopback_socket();
    net::Address server;
    net::Address client;
    std::vector<Bytes> up;
    std::vector<Bytes> down;
    std::function<bool()> loses;
};

struct Player {
    net::Connection connection;
    bool is_frozen = false;
    std::vector<std::uint64_t> sessions;
    std::vector<std::string> received;
    std::string error;
};

class LoopbackTest : public testing::Test {
protected:
    using Kind = net::ListenerEvent::Kind;

    void listen(net::ListenerOptions options = {}, const net::Address& address = {}) {
        server.reset();
        server = *net::Listener::open(*net::Socket::open(address), std::move(options));
    }

    /// It goes through the relay, if there is one.
    Player& knock(net::JoinOptions options = {}) {
        options.server = relay ? relay->socket.address() : server->address();
        return players.emplace_back(Player{*net::Connection::open(std::move(options))});
    }

    Player& join(net::JoinOptions options = {}) {
        Player& player = knock(std::move(options));
        EXPECT_TRUE(run_until([&] { return player.connection.is_connected(); })) << player.error;
        return player;
    }

    void frame() {
        now_s += 1.0 / 60.0;
        for (Player& player : players) {
            if (!player.is_frozen && player.error.empty()) {
                poll(player);
            }
        }
        if (relay) {
            relay->pass();
        }
        std::ranges::move(server->poll(now_s, 0.0005), std::back_inserter(events));
    }

    /// The limit is only there to end a test that has failed.
    bool run_until(const std::function<bool()>& is_done) {
        for (const net::Clock clock; !is_done(); frame()) {
            if (clock.now_s() > 60.0) {
                return false;
            }
        }
        return true;
    }

    void run_for(double seconds) {
        run_until([this, end_s = now_s + seconds] { return now_s >= end_s; });
    }

    [[nodiscard]] std::vector<net::ListenerEvent> all(Kind kind) const {
        std::vector<net::ListenerEvent> found;
        std::ranges::copy_if(events, std::back_inserter(found), [&](const auto& event) { return event.kind == kind; });
        return found;
    }

    /// Sends one more message and waits for it, so that all sent before it has been dealt with.
    std::vector<std::string> received_after_flush(Player& player) {
        player.connection.send(bytes_of("flush"));
        std::vector<std::string> texts;
        EXPECT_TRUE(run_until([&] {
            texts.clear();
            for (const net::ListenerEvent& event : all(Kind::data)) {
                texts.push_back(text_of(event.payload));
            }
            return std::erase(texts, "flush") > 0;
        }));
        return texts;
    }

    std::optional<net::Listener> server;
    std::optional<Relay> relay;
    std::deque<Player> players;
    std::vector<net::ListenerEvent> events;
    double now_s = 0.0;

private:
    void poll(Player& player) const {
        const auto news = player.connection.poll(now_s);
        if (!news) {
            player.error = news.error().message;
            return;
        }
        for (const net::ConnectionEvent& event : *news) {
            if (event.kind == net::ConnectionEvent::Kind::joined) {
                player.sessions.push_back(event.session);
            } else if (event.kind == net::ConnectionEvent::Kind::data) {
                player.received.push_back(text_of(event.payload));
            }
        }
    }
};

} // namespace crushform::test
