#include "net/loopback.hpp"
#include "support/block_car.hpp"

#include <random>

namespace crushform::test {
namespace {

using Joining = LoopbackTest;

TEST(Addresses, AreReadAsPeopleWriteThem) {
    for (const auto& [typed, meant] : std::map<std::string, std::string>{{"127.0.0.1:80", "127.0.0.1:80"},
                                                                         {"127.0.0.2", "127.0.0.2:27815"},
                                                                         {"localhost", "127.0.0.1:27815"},
                                                                         {"0", "127.0.0.1:0"},
                                                                         {":9000", "127.0.0.1:9000"},
                                                                         {"[::1]:65535", "[::1]:65535"},
                                                                         {"[::1]", "[::1]:27815"},
                                                                         {"::", "[::]:27815"}}) {
        const auto address = net::parse_address(typed);
        ASSERT_TRUE(address) << address.error().message;
        EXPECT_EQ(net::to_string(*address), meant);
    }
    for (const std::string typed : {"127.0.0.1:65536", "127.0.0.1:", "127.0.0.1:-1", "127.0.0.1:8x", "127.0.0.300:1",
                                    "[::1:80", "udp://localhost:80", "a b"}) {
        const auto address = net::parse_address(typed);
        ASSERT_FALSE(address) << typed;
        EXPECT_TRUE(mentions(address.error().message, {typed}));
    }
}

TEST_F(Joining, LargestPayloadFillsOneDatagramEachWay) {
    listen();
    relay.emplace(server->address());
    Player& player = join({.seat = 3});
    const net::ListenerEvent joined = all(Kind::joined).at(0);
    EXPECT_EQ(player.sessions, std::vector{joined.session});
    EXPECT_EQ(joined.seat, 3U);

    const std::string text(net::largest_payload_bytes, 'x');
    player.connection.send(bytes_of(text));
    server->send(joined.client, bytes_of(text));
    ASSERT_TRUE(run_until([&] { return !player.received.empty(); }));
    EXPECT_EQ(player.received, std::vector{text});
    EXPECT_EQ(received_after_flush(player), std::vector{text});
    EXPECT_EQ(std::ranges::max(relay->up, {}, &Bytes::size).size(), 1200U);
    EXPECT_EQ(std::ranges::max(relay->down, {}, &Bytes::size).size(), 1200U);
}

TEST_F(Joining, WorksOverIpv6) {
    const net::Address address = *net::parse_address("[::1]:0");
    if (!net::Socket::open(address)) {
        GTEST_SKIP() << "this machine has no IPv6 loopback";
    }
    listen({}, address);
    Player& player = join();
    player.connection.send(bytes_of("six"));
    EXPECT_EQ(received_after_flush(player), std::vector<std::string>{"six"});
    EXPECT_TRUE(all(Kind::joined).at(0).address.is_v6);
}

TEST_F(Joining, GetsThroughALinkThatLosesHalf) {
    listen();
    relay.emplace(server->address());
    relay->loses = [random = std::mt19937{1}]() mutable { return random() % 2 == 0; };
    for (std::size_t round = 1; round <= 8; ++round) {
        Player& player = join();
        EXPECT_EQ(player.sessions.back(), all(Kind::joined).back().session);
        EXPECT_EQ(server->clients(), 1);
        player.is_frozen = true;
    }
}

TEST_F(Joining, OnlyTheRightPasswordGetsIn) {
    listen({.password = "open sesame"});
    Player& wrong = knock({.password = "open sesamE"});
    Player& none = knock();
    ASSERT_TRUE(run_until([&] { return !wrong.error.empty() && !none.error.empty(); }));
    EXPECT_TRUE(mentions(wrong.error, {net::to_string(server->address()), "wrong password"}));
    EXPECT_TRUE(mentions(none.error, {"wants a password"}));
    EXPECT_EQ(all(Kind::refused).at(0).reason, "wrong password");
    EXPECT_TRUE(all(Kind::joined).empty());

    join({.password = "open sesame"});
    EXPECT_EQ(server->clients(), 1);
}

TEST_F(Joining, ClientWithAPasswordShunsAServerWithNone) {
    listen();
    Player& player = knock({.password = "open sesame"});
    ASSERT_TRUE(run_until([&] { return !player.error.empty(); }));
    EXPECT_TRUE(mentions(player.error, {"has no password"}));
    EXPECT_EQ(server->clients(), 0);
}

TEST_F(Joining, BothEndsNameWhatDiffers) {
    const net::Terms ours = net::terms_of(*block_rig(), {});
    Settings faster;
    ASSERT_TRUE(faster.set("network.max_reports_per_second", 90));
    RigDef three_wheeler = block_def();
    three_wheeler.wheels.pop_back();
    net::Terms newer = ours;
    newer.at("the Crushform version") = "99.0";

    listen({.terms = ours});
    for (const auto& [theirs, words] : std::vector<std::pair<net::Terms, std::string>>{
             {net::terms_of(*block_rig(), faster), "network.max_reports_per_second is 60 on the server and 90 on the"},
             {net::terms_of(*block_rig(three_wheeler), {}), "the car's fingerprint is "},
             {newer, "on the server and 99.0 on the client"}}) {
        Player& player = knock({.terms = theirs});
        ASSERT_TRUE(run_until([&] { return !player.error.empty(); }));
        EXPECT_TRUE(mentions(player.error, {words}));
        EXPECT_TRUE(mentions(all(Kind::refused).back().reason, {words}));
    }
    EXPECT_TRUE(all(Kind::joined).empty());
}

TEST_F(Joining, SettingsOfOneMachineMayDiffer) {
    Settings handheld;
    ASSERT_TRUE(handheld.set("culling.dents_max_bodies", 4));
    listen({.terms = net::terms_of(*block_rig(), {})});
    join({.terms = net::terms_of(*block_rig(), handheld)});
    EXPECT_EQ(server->clients(), 1);
}

TEST_F(Joining, TextFromTheOtherEndCannotSteerATerminal) {
    listen({.terms = {{"motto", "\x1b[2Jserver\x9b"}}});
    Player& player = knock({.terms = {{"motto", "\x1b]0;client\a\r" + std::string(900, 'x')}}});
    ASSERT_TRUE(run_until([&] { return !player.error.empty(); }));
    EXPECT_TRUE(mentions(player.error, {"?[2Jserver?"}));
    const std::string reason = all(Kind::refused).at(0).reason;
    EXPECT_TRUE(mentions(reason, {"?]0;client??"}));
    EXPECT_LT(reason.size(), 200U);
}

TEST_F(Joining, ServerNamesAnotherProtocolVersion) {
    listen();
    net::Socket newer = loopback_socket();
    newer.send(server->address(), net::write_handshake({.version = 9}));
    std::optional<net::Arrival> answer;
    ASSERT_TRUE(run_until([&] { return (answer = newer.receive()).has_value(); }));
    EXPECT_EQ(net::read_handshake(answer->bytes)->kind, net::Handshake::Kind::other_version);
    EXPECT_EQ(all(Kind::refused).at(0).reason, "the protocol version is 1 on the server and 9 on the client");
}

TEST_F(Joining, ClientNamesAnotherProtocolVersionOnlyIfTheAnswerIsToItsOwnHello) {
    listen();
    relay.emplace(server->address());
    relay->loses = [] { return true; };
    Player& player = knock();
    ASSERT_TRUE(run_until([&] { return !relay->up.empty(); }));
    net::Handshake answer{.kind = net::Handshake::Kind::other_version, .version = 7};
    relay->socket.send(relay->client, net::write_handshake(answer));
    answer.version = 9;
    answer.client_key = net::read_handshake(relay->up[0])->client_key;
    relay->socket.send(relay->client, net::write_handshake(answer));
    ASSERT_TRUE(run_until([&] { return !player.error.empty(); }));
    EXPECT_TRUE(mentions(player.error, {"the protocol version is 9 on the server and 1 on the client"}));
}

TEST_F(Joining, ClientWaitsForAPlaceOnAFullServer) {
    listen({.max_clients = 1});
    Player& first = join();
    Player& second = knock();
    ASSERT_TRUE(run_until([&] { return second.connection.is_server_full(); }));
    EXPECT_EQ(server->clients(), 1);

    first.connection.leave();
    first.is_frozen = true;
    ASSERT_TRUE(run_until([&] { return second.connection.is_connected(); }));
    EXPECT_EQ(all(Kind::left).at(0).reason, "it said goodbye");
}

TEST_F(Joining, SilentClientIsDroppedAndAnIdleOneIsKept) {
    listen({.timeout_s = 3.0});
    Player& idle = join({.timeout_s = 3.0});
    Player& silent = join();
    silent.is_frozen = true;
    run_for(2.5);
    EXPECT_EQ(server->clients(), 2);
    run_for(5.0);
    ASSERT_EQ(all(Kind::left).size(), 1U);
    EXPECT_EQ(all(Kind::left)[0].client, all(Kind::joined).at(1).client);
    EXPECT_EQ(all(Kind::left)[0].reason, "it went silent");
    EXPECT_EQ(idle.sessions.size(), 1U);

    silent.is_frozen = false;
    EXPECT_TRUE(run_until([&] { return silent.sessions.size() == 2; }));
}

TEST_F(Joining, ClientGetsBackInWhenTheServerRestarts) {
    listen({.password = "open sesame"});
    Player& player = join({.password = "open sesame", .timeout_s = 1.0});
    player.connection.ask_for(5);
    listen({.password = "open sesame"}, server->address());
    ASSERT_TRUE(run_until([&] { return player.sessions.size() == 2; })) << player.error;
    EXPECT_NE(player.sessions[0], player.sessions[1]);
    EXPECT_EQ(all(Kind::joined).back().seat, 5U);
}

} // namespace
} // namespace crushform::test
