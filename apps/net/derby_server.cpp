#include "net/derby_server.hpp"

namespace crushform::net {

Result<DerbyServer> DerbyServer::start(Socket socket, const std::shared_ptr<const Rig>& rig, const Settings& settings,
                                       DerbyServerOptions options) {
    options.game.datagram_bytes = largest_payload_bytes;
    auto game = scenes::net::GameServer::start(rig, settings, options.game);
    if (!game) {
        return game.error();
    }
    auto listener = Listener::open(std::move(socket), {.password = std::move(options.password),
                                                       .terms = terms_of(*rig, settings),
                                                       .max_clients = options.game.cars - options.game.server_cars -
                                                                      (options.game.has_player ? 1 : 0),
                                                       .timeout_s = options.timeout_s});
    if (!listener) {
        return listener.error();
    }
    return DerbyServer{*std::move(game), *std::move(listener), std::move(options.log)};
}

void DerbyServer::step(float dt_s, double wait_s) {
    for (const ListenerEvent& event : listener_.poll(clock_.now_s(), wait_s)) {
        handle(event);
    }
    for (const Datagram& datagram : game_.step(dt_s)) {
        listener_.send(datagram.client, datagram.bytes);
    }
}

void DerbyServer::handle(const ListenerEvent& event) {
    switch (event.kind) {
    case ListenerEvent::Kind::data:
        // One that is refused does no harm, and a line for each would let a client fill the log.
        static_cast<void>(game_.receive(event.client, event.payload));
        break;
    case ListenerEvent::Kind::joined:
        if (const auto car = game_.join(event.client, event.session, event.seat)) {
            log_(to_string(event.address) + " joined in car " + std::to_string(*car));
        } else {
            listener_.dismiss(event.client);
            log_(to_string(event.address) + " was refused: " + car.error().message);
        }
        break;
    case ListenerEvent::Kind::left:
        game_.leave(event.client);
        log_(to_string(event.address) + " left: " + event.reason);
        break;
    case ListenerEvent::Kind::refused:
        log_(to_string(event.address) + " was refused: " + event.reason);
        break;
    }
}

} // namespace crushform::net
