// What a body of a real car takes in core: every byte that the world asks for, colliders and fallen parts included.

#include "core/allocation_count.hpp"
#include "support/vehicles.hpp"

#include <crushform/rig_file.hpp>
#include <crushform/world.hpp>

#include <iostream>

namespace crushform::test {
namespace {

constexpr int lot_size = 12;

void run_frames(World& world, int frames) {
    for (int frame = 0; frame < frames; ++frame) {
        world.update_colliders();
        world.step(1.0F / 60.0F);
        world.take_atlas_patches();
    }
}

void ruin(World& world, BodyId body, std::uint64_t seed) {
    world.wreck(body, seed, 1.0F);
    world.fill_dirt(body, DirtChannel::mud, 0.6F);
    const Bounds& bounds = world.rig(body).bounds();
    const Contact slide{.impact = {bounds.center(), {-1, 0, 0}, 0.0F},
                        .friction_j = 5e3F,
                        .speed_mps = 9.0F,
                        .slide_mps = {0, 0, 9},
                        .touched = bounds};
    world.report_contacts(body, {&slide, 1});
    run_frames(world, 40);
    EXPECT_GT(world.scratches(body, Zone::left), 0);
    EXPECT_GT(world.collider_builds(body), 0);
}

void expect_small_bodies(const std::filesystem::path& file) {
    const auto vehicle = load_vehicle(file);
    ASSERT_TRUE(vehicle) << vehicle.error().message;
    World world;
    ruin(world, *world.add_body(vehicle->rig), 99);
    std::vector<BodyId> bodies;
    bodies.reserve(63);
    std::ptrdiff_t before = allocated_bytes();
    while (bodies.size() < 63) {
        bodies.push_back(*world.add_body(vehicle->rig));
    }
    run_frames(world, 2);
    const std::ptrdiff_t untouched = (allocated_bytes() - before) / 63;
    EXPECT_LE(untouched, 4 * 1024);

    // The first wreck of each kind also pays for the fragments that its cuts leave, which the rig's bodies share.
    const auto bytes_of_each = [&](int first) {
        before = allocated_bytes();
        for (int i = 0; i < lot_size; ++i) {
            ruin(world, bodies[first + i], i);
        }
        return untouched + (allocated_bytes() - before) / lot_size;
    };
    const std::ptrdiff_t with_fragments = bytes_of_each(0);
    const std::ptrdiff_t wrecked = bytes_of_each(lot_size);
    EXPECT_LE(wrecked, 96 * 1024);
    std::cout << "bytes a body: " << untouched << " untouched, " << wrecked << " wrecked and dirty; " << lot_size
              << " kinds of wreck share " << lot_size * (with_fragments - wrecked) << "\n";
}

TEST(Memory, SedanTakesLittleUntouchedAndNotMuchAsScrap) {
    expect_small_bodies(SEDAN_FILE);
}

TEST(Memory, DetailedCarTakesNoMore) {
    SKIP_WITHOUT_VEHICLES();
    expect_small_bodies(vehicles_folder() / "concept.glb");
}

} // namespace
} // namespace crushform::test
