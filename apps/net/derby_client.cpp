#include "net/derby_client.hpp"

namespace crushform::net {

Result<DerbyClient> DerbyClient::start(const std::shared_ptr<const Rig>& rig, const Settings& settings,
                                       DerbyClientOptions options) {
    auto game = scenes::net::GameClient::start(rig, settings, {.datagram_bytes = largest_payload_bytes});
    auto connection = Connection::open({.server = options.server,
                                        .password = options.password,
                                        .terms = terms_of(*rig, settings),
                                        .seat = options.car,
                                        .timeout_s = options.timeout_s});
    if (!game || !connection) {
        return game ? connection.error() : game.error();
    }
    return DerbyClient{*std::move(game), *std::move(connection), std::move(options)};
}

Status DerbyClient::step(float dt_s) {
    const auto events = connection_.poll(clock_.now_s());
    if (!events) {
        car_.reset();
        return events.error();
    }
    for (const ConnectionEvent& event : *events) {
        handle(event);
    }
    if (!connection_.is_connected()) {
        return {};
    }
    for (const Datagram& datagram : game_.step(dt_s)) {
        connection_.send(datagram.bytes);
    }
    if (!car_ && game_.is_playing()) {
        car_ = game_.car();
        connection_.ask_for(*car_);
        log_("Joined " + server_ + " in car " + std::to_string(*car_));
    }
    return {};
}

void DerbyClient::handle(const ConnectionEvent& event) {
    switch (event.kind) {
    case ConnectionEvent::Kind::data:
        // One that is refused does no harm.
        static_cast<void>(game_.receive(event.payload));
        break;
    case ConnectionEvent::Kind::joined:
        game_.reconnect(event.session);
        break;
    case ConnectionEvent::Kind::lost:
        car_.reset();
        log_("Lost " + server_ + "; connecting again");
        break;
    case ConnectionEvent::Kind::full:
        log_(server_ + " is full; waiting for a free car");
        break;
    }
}

} // namespace crushform::net
