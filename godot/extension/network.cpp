// Replication. The scripts carry the datagrams.

#include "core.hpp"

namespace crushform::godot {

void fields(Fields& each, Datagram& it) {
    each("peer", it.client)("bytes", it.bytes);
}

namespace {

/// Leaves room for Godot's and ENet's headers within ENet's packet size.
ConnectionOptions connection(std::uint64_t session) {
    return {.session = session, .datagram_bytes = 1100};
}

Server& server_of(Core& core) {
    if (!core.server) {
        throw std::runtime_error{"only the server can do this"};
    }
    return *core.server;
}

void go_offline(Core& core) {
    core.server.reset();
    core.client.reset();
}

} // namespace

void add_network_methods(Methods& methods) {
    methods.add("go_offline", go_offline);
    methods.add("serve", [](Core& core, bool is_only_source, bool clients_may_repair) {
        go_offline(core);
        core.server.emplace(core.world, ServerOptions{is_only_source, clients_may_repair});
    });
    methods.add("join", [](Core& core, std::uint64_t session) {
        go_offline(core);
        core.client.emplace(core.world, connection(session));
    });
    methods.add("replicate", [](Core& core, BodyId body, NetId name) {
        return core.client ? core.client->add_body(name, body) : server_of(core).add_body(name, body);
    });
    methods.add("add_peer", [](Core& core, ClientId peer, std::uint64_t session) {
        server_of(core).add_client(peer, connection(session));
    });
    methods.add("remove_peer", [](Core& core, ClientId peer) { server_of(core).remove_client(peer); });
    methods.add("set_driver", [](Core& core, NetId name, std::optional<ClientId> peer) {
        return server_of(core).set_driver(name, peer);
    });
    methods.add("set_in_range", [](Core& core, NetId name, ClientId peer, bool in_range) {
        return server_of(core).set_in_range(peer, name, in_range);
    });
    methods.add("receive", [](Core& core, ClientId peer, const std::vector<std::byte>& bytes) {
        return core.client ? core.client->receive(bytes) : server_of(core).receive(peer, bytes);
    });
    methods.add("take_datagrams", [](Core& core, float dt_s) {
        require_from_zero(dt_s, "the length of a frame");
        return core.client ? core.client->update(dt_s) : server_of(core).update(dt_s);
    });
    methods.add("sync_state", [](Core& core, NetId name) {
        return core.client ? core.client->sync(name).state : BodySync::State::in_step;
    });
}

} // namespace crushform::godot
