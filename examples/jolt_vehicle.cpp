// Adds damage to the Jolt vehicle of an existing game. Usage: jolt_vehicle CAR.glb

#include <crushform/jolt.hpp>
#include <crushform/rig_file.hpp>

#include "game.hpp"

#include <cstdio>

int main(int argc, char** argv) {
    Game game;
    const auto model = crushform::load_vehicle(argc > 1 ? argv[1] : "sedan.glb");
    if (!model) {
        std::fprintf(stderr, "%s\n", model.error().message.c_str());
        return 1;
    }

    crushform::World world{{}, crushform::jolt::with_jobs(game.physics.jobs())};
    crushform::jolt::Adapter adapter{world, game.physics.system()};
    // A rig's origin is on the road, and this game's car has its own 0.6 m above it.
    const auto car = adapter.attach(*game.vehicle, model->rig, {.rig_pose = {{0, -0.6F, 0}}});
    if (!car) {
        std::fprintf(stderr, "%s\n", car.error().message.c_str());
        return 1;
    }

    const float dt_s = 1.0F / 60;
    for (int frame = 0; frame < 120; ++frame) {
        adapter.before_step(dt_s);
        game.physics.update(dt_s);
        adapter.after_step();
        for (const crushform::DentEvent& dent : world.events().dents) {
            std::printf("frame %d: crunch, %.0f kJ\n", frame, dent.energy_j / 1000);
        }
    }

    const crushform::ZoneDamage front = world.damage(*car, crushform::Zone::front);
    std::printf("the nose is %.0f mm shorter; engine power is down to %.0f%%\n", 1000 * front.crush_m,
                100 * (1 - front.fraction));
    return front.crush_m > 0.3F && world.collider_builds(*car) > 0 ? 0 : 1;
}
