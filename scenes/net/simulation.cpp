#include "scenes/net/simulation.hpp"

#include <algorithm>

namespace crushform::scenes::net {

Simulation::Simulation(GameServer game, std::shared_ptr<const Rig> rig, GameOptions options, const LinkQuality& quality)
    : server(std::move(game)), rig_(std::move(rig)), options_(std::move(options)), quality_(quality) {}

Result<Simulation> Simulation::start(const std::shared_ptr<const Rig>& rig, const Settings& settings,
                                     const GameOptions& options, const LinkQuality& quality) {
    Result<GameServer> server = GameServer::start(rig, settings, options);
    if (!server) {
        return server.error();
    }
    return Simulation{*std::move(server), rig, options, quality};
}

Status Simulation::join() {
    const auto client = static_cast<ClientId>(guests.size());
    const std::uint64_t session = options_.seed * 1000 + client;
    Result<GameClient> game = GameClient::start(rig_, server.world().settings(), {session, options_.datagram_bytes});
    if (!game) {
        return game.error();
    }
    if (const Result<CarNumber> car = server.join(client, session); !car) {
        return car.error();
    }
    guests.push_back({*std::move(game), {quality_, 2 * session}, {quality_, 2 * session + 1}});
    return {};
}

void Simulation::send(LossyLink& link, const Datagram& datagram) {
    longest_datagram_bytes = std::max(longest_datagram_bytes, datagram.bytes.size());
    link.send(datagram.bytes, now_s_);
}

void Simulation::step() {
    for (ClientId client = 0; client < guests.size(); ++client) {
        Guest& guest = guests[client];
        guest.to_server.deliver(now_s_, [&](auto datagram) { std::ignore = server.receive(client, datagram); });
        guest.from_server.deliver(now_s_, [&](auto datagram) { std::ignore = guest.game.receive(datagram); });
    }
    now_s_ += step_s;
    for (Guest& guest : guests) {
        for (const Datagram& datagram : guest.game.step(step_s)) {
            send(guest.to_server, datagram);
        }
        client_seconds += step_s;
    }
    for (const Datagram& datagram : server.step(step_s)) {
        send(guests[datagram.client].from_server, datagram);
    }
    for (const Refusal& refusal : server.damage().refusals()) {
        ++refusals[refusal.reason];
    }
}

bool Simulation::settle(float longest_s) {
    server.stop_driving();
    for (Guest& guest : guests) {
        guest.game.stop_driving();
    }
    const double end_s = now_s_ + longest_s;
    for (double busy_s = now_s_; now_s_ < end_s;) {
        step();
        if (!server.is_settled() || !std::ranges::all_of(guests, &GameClient::is_settled, &Guest::game)) {
            busy_s = now_s_;
        } else if (now_s_ - busy_s >= 1) {
            return true;
        }
    }
    return false;
}

std::vector<std::uint64_t> Simulation::hashes() const {
    std::vector<std::uint64_t> all{server.hash()};
    for (const Guest& guest : guests) {
        all.push_back(guest.game.hash());
    }
    return all;
}

} // namespace crushform::scenes::net
