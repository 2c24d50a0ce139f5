#include "driven_car.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace crushform::test {
namespace {

/// Dented, muddy cars in a line along Z, 10 m apart, the first at 10 m.
struct Traffic {
    Traffic(int count, std::initializer_list<const char*> settings) : world(with_surfaces(settings)) {
        for (int i = 0; i < count; ++i) {
            cars.push_back(*world.add_body(shared_block_rig()));
            place(i, 10.0F * static_cast<float>(i + 1));
            world.dent(cars[i], wall_impact(20e3F));
            world.fill_dirt(cars[i], DirtChannel::mud, 0.3F);
            world.fill_dirt(cars[i], DirtChannel::wet, 0.5F);
        }
    }

    void place(int car, float z) { world.report_motion(cars[car], {{{0, -0.7F, z}}}); }

    /// Along Z, or against it for a `way` of -1.
    void look_from(float z, float way = 1) {
        const Viewpoint viewpoint{{0, 0, z},
                                  glm::perspective(1.0F, 1.5F, 0.1F, 5000.0F) *
                                      glm::lookAt(Vec3{0, 0, z}, Vec3{0, 0, z + way}, Vec3{0, 1, 0})};
        world.set_viewpoints({&viewpoint, 1});
    }

    void run(float seconds) {
        for (long step = std::lround(seconds / 0.05F); step > 0; --step) {
            world.step(0.05F);
        }
    }

    /// The first and last that a shader would draw with the layer, and how many.
    [[nodiscard]] glm::ivec3 drawn(AtlasLayer layer) const {
        glm::ivec3 found{-1, -1, 0};
        for (int i = 0; i < std::ssize(cars); ++i) {
            const DeformData data = world.deform_data(cars[i]);
            if (layer == AtlasLayer::dents ? data[15] > 0 : (static_cast<int>(data[14]) & 32768) != 0) {
                found = {found.x < 0 ? i : found.x, i, found.z + 1};
            }
        }
        return found;
    }

    World world;
    std::vector<BodyId> cars;
};

TEST(Culling, PlacesGoToBodiesOnScreenThenToTheNearestAndTheRestUploadNothing) {
    Traffic traffic{200, {"Crushform.Dents.MaxBodies 10", "Crushform.Dirt.MaxBodies 10"}};
    traffic.look_from(1005);
    traffic.world.step(0);
    EXPECT_EQ(traffic.world.take_atlas_patches().size(), 20U);
    EXPECT_EQ(traffic.drawn(AtlasLayer::dents), glm::ivec3(100, 109, 10));
    EXPECT_EQ(traffic.drawn(AtlasLayer::dirt), glm::ivec3(100, 109, 10));
    traffic.world.dent(traffic.cars[99], wall_impact(20e3F));
    traffic.world.add_dirt(traffic.cars[110], DirtChannel::snow, 0.5F);
    EXPECT_TRUE(traffic.world.take_atlas_patches().empty());

    traffic.look_from(45, -1);
    traffic.run(0.3F);
    EXPECT_EQ(traffic.drawn(AtlasLayer::dents), glm::ivec3(0, 9, 10)) << "four on screen, and the nearest six behind";
}

TEST(Culling, BodyBeyondADistanceIsCulledAndZeroOrNoCameraIsNoLimit) {
    Traffic traffic{8, {"culling.dents_distance_cm 5500", "culling.dirt_distance_cm 2500"}};
    traffic.run(0.3F);
    EXPECT_EQ(traffic.drawn(AtlasLayer::dirt).z, 8);
    traffic.look_from(0);
    traffic.run(0.05F);
    EXPECT_EQ(traffic.drawn(AtlasLayer::dents), glm::ivec3(0, 4, 5));
    EXPECT_EQ(traffic.drawn(AtlasLayer::dirt), glm::ivec3(0, 1, 2));
    EXPECT_EQ(traffic.world.events().slots_changed.size(), 6U);
    EXPECT_EQ(traffic.world.culled(traffic.cars[3]), (Culled{.dirt = true}));
    ASSERT_TRUE(traffic.world.set_settings(with_surfaces()));
    traffic.run(0.05F);
    EXPECT_EQ(traffic.drawn(AtlasLayer::dents).z + traffic.drawn(AtlasLayer::dirt).z, 16);
}

TEST(Culling, UndamagedBodiesTakeNoPlaceFromWrecks) {
    Traffic traffic{4, {"culling.dents_max_bodies 2"}};
    traffic.world.repair(traffic.cars[0]);
    traffic.look_from(0);
    traffic.run(0.05F);
    EXPECT_EQ(traffic.drawn(AtlasLayer::dents), glm::ivec3(1, 2, 2));
    traffic.world.dent(traffic.cars[0], wall_impact(20e3F));
    traffic.run(0.05F);
    EXPECT_EQ(traffic.drawn(AtlasLayer::dents), glm::ivec3(0, 1, 2));
}

TEST(Culling, RanksAFewTimesASecondAndBodiesAtABoundaryDoNotFlicker) {
    const auto changes = [](const char* setting, float wobble_m) {
        Traffic traffic{6, {setting}};
        traffic.look_from(0);
        traffic.run(0.1F);
        int count = 0;
        for (int step = 0; step < 240; ++step) {
            traffic.place(5, 50 + wobble_m * std::sin(static_cast<float>(step)));
            traffic.world.step(frame_s);
            count += traffic.world.events().slots_changed.empty() ? 0 : 1;
        }
        return count;
    };
    for (const char* setting : {"culling.dents_max_bodies 5", "culling.dirt_distance_cm 5050"}) {
        EXPECT_LE(changes(setting, 1), 1) << setting;
        EXPECT_GE(changes(setting, 30), 3) << setting;
        EXPECT_LE(changes(setting, 30), 16) << setting;
    }
}

TEST(Culling, CulledDentsGoOnAccruingAndReturnWithTheBody) {
    DrivenCar seen;
    DrivenCar culled{with_surfaces({"culling.dents_distance_cm 1000"})};
    const Viewpoint far{{0, 0, 100}};
    culled.world.set_viewpoints({&far, 1});
    for (DrivenCar* car : {&seen, &culled}) {
        car->crash(30);
        car->slide({0, 0, -2}, 500, 1).crash(30);
        car->step();
    }
    EXPECT_EQ(culled.hash(), seen.hash());
    EXPECT_EQ(culled.world.events().dents.size(), 1U);
    EXPECT_EQ(culled.wait(1).world.collider_builds(culled.id), seen.wait(1).world.collider_builds(seen.id));
    EXPECT_TRUE(culled.texel(AtlasLayer::dents, nose).empty());
    EXPECT_TRUE(culled.texel(AtlasLayer::scratches, left_door).empty());
    const Viewpoint near;
    culled.world.set_viewpoints({&near, 1});
    EXPECT_EQ(culled.wait(0.3F).world.take_atlas_patches().size(), 2U);
    EXPECT_EQ(culled.texel(AtlasLayer::dents, nose), seen.texel(AtlasLayer::dents, nose));
    EXPECT_EQ(culled.texel(AtlasLayer::scratches, left_door), seen.texel(AtlasLayer::scratches, left_door));
}

TEST(Culling, CulledDirtStandsStillWithNoCatchingUpButTakesGameCodesCalls) {
    Traffic traffic{1, {"culling.dirt_distance_cm 500"}};
    const BodyId car = traffic.cars[0];
    const DirtAmounts before = traffic.world.dirt(car, Zone::left);
    traffic.look_from(0);
    traffic.world.set_weather({.snowfall = 1});
    for (int step = 0; step < 200; ++step) {
        report_rolling(traffic.world, car, "mud", 50);
        traffic.run(0.05F);
    }
    EXPECT_EQ(traffic.world.dirt(car, Zone::left), before);
    EXPECT_EQ(static_cast<int>(traffic.world.wheel_data(car, 0)[0]) >> 12 & 1023, 0) << "its wheels draw clean";
    traffic.world.add_dirt(car, DirtChannel::dust, 0.5F);
    traffic.world.set_weather({});
    traffic.look_from(8);
    traffic.run(0.5F);
    EXPECT_EQ(traffic.drawn(AtlasLayer::dirt).z, 1);
    const DirtAmounts after = traffic.world.dirt(car, Zone::left);
    EXPECT_NEAR(after.dust, 0.5F, 0.01F);
    EXPECT_NEAR(after.mud, before.mud, 0.01F);
    EXPECT_NEAR(after.wet, before.wet, 0.02F);
    EXPECT_GT(static_cast<int>(traffic.world.wheel_data(car, 0)[0]) >> 12 & 1023, 250);
}

} // namespace
} // namespace crushform::test
