// A driver crashes on a client, and the server ends up with the same bits, over a link that loses every third datagram.
// It needs crushform::core alone. In a game, the two halves are on different machines, and the link is your own.

#include <crushform/cooked.hpp>
#include <crushform/network.hpp>

#include <cstdio>
#include <cstdlib>

namespace {

void check(const auto& outcome) {
    if (!outcome) {
        std::fprintf(stderr, "%s\n", outcome.error().message.c_str());
        std::exit(EXIT_FAILURE);
    }
}

/// Every machine reads the same cooked rig into a world of its own.
struct Machine {
    explicit Machine(std::span<const std::byte> cooked) {
        const auto rig = crushform::read_cooked_rig(cooked);
        check(rig);
        const auto body = world.add_body(*rig);
        check(body);
        car = *body;
    }

    crushform::World world;
    crushform::BodyId car;
};

} // namespace

int main() {
    const auto box = crushform::Rig::create({.name = "box", .lattice = {{{-0.9F, 0.2F, -2.2F}, {0.9F, 1.4F, 2.2F}}}});
    check(box);
    const std::vector<std::byte> cooked = crushform::cook(**box);
    Machine host{cooked};
    Machine guest{cooked};

    constexpr crushform::NetId car_number = 1;
    constexpr crushform::ClientId player = 7;
    const crushform::ConnectionOptions connection{.session = 1234};

    crushform::Server server{host.world};
    check(server.add_body(car_number, host.car));
    server.add_client(player, connection);
    check(server.set_driver(car_number, player));

    crushform::Client client{guest.world, connection};
    check(client.add_body(car_number, guest.car));

    constexpr float dt_s = 1.0F / 60;
    int sent = 0;
    const auto arrives = [&] { return ++sent % 3 != 0; };
    for (int frame = 0; frame < 240; ++frame) {
        if (frame == 120) {
            guest.world.dent(guest.car,
                             {.point = {0, 0.5F, 2.2F}, .energy_j = 90e3F, .striker = crushform::Striker::wall()});
        }

        guest.world.step(dt_s);
        for (const crushform::Datagram& datagram : client.update(dt_s)) {
            if (arrives()) {
                check(server.receive(player, datagram.bytes));
            }
        }

        host.world.step(dt_s);
        for (const crushform::Datagram& datagram : server.update(dt_s)) {
            if (arrives()) {
                check(client.receive(datagram.bytes));
            }
        }
    }

    const float crush_m = host.world.damage(host.car, crushform::Zone::front).crush_m;
    const bool agree = host.world.state_hash(host.car) == guest.world.state_hash(guest.car);
    std::printf("the server's car is %.0f cm shorter, and the hashes %s\n", 100 * crush_m, agree ? "agree" : "differ");
    return agree && crush_m > 0.1F ? EXIT_SUCCESS : EXIT_FAILURE;
}
