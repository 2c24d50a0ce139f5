#include "bench/idle.hpp"

#include <crushform/world.hpp>

namespace crushform::bench {
namespace {

constexpr float frame_s = 1.0F / 60.0F;
/// A step takes less than the clock can time, so a second's worth is timed at once.
constexpr int steps_at_once = 60;
constexpr int kinds_of_wreck = 10;

void step_frame(World& world, float dt_s) {
    world.update_colliders();
    world.step(dt_s);
    world.take_atlas_patches();
}

/// Long enough for fallen parts to sink, and for those that swing to come to rest.
void settle_yard(World& world, float for_s) {
    constexpr float long_step_s = 0.1F;
    for (int step = 0; static_cast<float>(step) * long_step_s < for_s; ++step) {
        step_frame(world, long_step_s);
    }
}

/// A few wrecks are made, and loaded into the rest. Colliders are left out: they take seconds to build, and nothing
/// after.
Result<World> scrap_yard(const Subject& subject, int wrecks) {
    Settings settings = subject.settings;
    if (const Status status = settings.set("collision.deform", false, Priority::console); !status) {
        return status.error();
    }
    World world{settings};
    std::vector<BodyId> bodies;
    for (int i = 0; i < wrecks; ++i) {
        const auto body = world.add_body(subject.vehicle.rig);
        if (!body) {
            return body.error();
        }
        bodies.push_back(*body);
    }
    for (int i = 0; i < kinds_of_wreck; ++i) {
        world.wreck(bodies[i], i + 1, 0.7F);
    }
    settle_yard(world, settings.values().loose_parts.rest_s + 60.0F);
    for (int kind = 0; kind < kinds_of_wreck; ++kind) {
        const std::vector<std::byte> damage = world.save(bodies[kind]);
        for (int i = kind + kinds_of_wreck; i < wrecks; i += kinds_of_wreck) {
            if (const auto loaded = world.load(bodies[i], damage); !loaded) {
                return loaded.error();
            }
        }
    }
    settle_yard(world, 3.0F);
    return world;
}

Contender idle_steps(World& world) {
    return {
        .prepare = [](std::size_t) {},
        .work =
            [&](std::size_t) {
                for (int step = 0; step < steps_at_once; ++step) {
                    step_frame(world, frame_s);
                }
            },
        .check =
            [&](std::size_t) { return world.events().changes.empty() ? Status{} : Error{"a parked wreck changed"}; }};
}

} // namespace

Result<Timing> idle_1000(const Subject& subject) {
    auto many = scrap_yard(subject, 1000);
    auto few = many ? scrap_yard(subject, 10) : many.error();
    if (!few) {
        return few.error();
    }
    auto timing = compare(idle_steps(*many), idle_steps(*few), 1, 31);
    if (timing) {
        timing->ours_us /= steps_at_once;
        timing->baseline_us /= steps_at_once;
        timing->note = std::to_string(many->part_sweeps().size()) + " parts hang loose on the 1,000";
    }
    return timing;
}

} // namespace crushform::bench
