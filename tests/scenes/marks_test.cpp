#include "sedan.hpp"
#include "support/vehicles.hpp"

namespace crushform::test {
namespace {

Settings with_surfaces() {
    Settings settings;
    EXPECT_TRUE(settings.set_surfaces(standard_surfaces()));
    return settings;
}

float scratches(const scenes::Run& run, Zone side, std::size_t car = 0) {
    return run.world().scratches(run.car(car).body(), side);
}

float all_scratches(const World& world, BodyId body) {
    float sum = 0.0F;
    for (int side = 0; side < zone_count; ++side) {
        sum += world.scratches(body, static_cast<Zone>(side));
    }
    return sum;
}

DirtAmounts dirt(const scenes::Run& run, Zone side) {
    return run.world().dirt(run.car().body(), side);
}

float mud_on_the_left(float speed_kmh, int hz = 60) {
    return dirt(play({.scenario = "mud", .speed_kmh = speed_kmh, .hz = hz}, with_surfaces()), Zone::left).mud;
}

void expect_scraped_along_the_right(const Vehicle& vehicle) {
    scenes::Run run = *scenes::Run::start(vehicle.rig, {.scenario = "scrape"});
    run.finish();
    const Bounds& bounds = vehicle.rig->bounds();
    // The most on any vertex, in each fifth of the length.
    std::array<float, 5> right{};
    float left = 0.0F;
    for (std::size_t i = 0; i < vehicle.roles.size(); ++i) {
        for (const Vec3& rest : vehicle.model.meshes[i].positions) {
            const auto fifth = std::clamp(static_cast<int>(5 * (rest.z - bounds.min.z) / bounds.size().z), 0, 4);
            float& most = rest.x < 0 ? right.at(fifth) : left;
            most = std::max(most, vehicle.roles[i].wheel < 0 ? run.world().scratches_at(run.car().body(), rest) : 0);
        }
    }
    for (const float most : right) {
        EXPECT_GT(most, 0.3F) << testing::PrintToString(right);
    }
    EXPECT_EQ(left, 0);
    EXPECT_EQ(scratches(run, Zone::left), 0);
    EXPECT_LT(crush_m(run.world(), run.car().body(), {Vec3{-99.0F}, Vec3{99.0F}}, vehicle), 0.1F);
}

void expect_muddy_below_and_clean_inside(const Vehicle& vehicle) {
    scenes::Run run = *scenes::Run::start(vehicle.rig, {.scenario = "mud", .hz = 60}, with_surfaces());
    run.finish();
    for (const Zone side : {Zone::left, Zone::right, Zone::bottom}) {
        EXPECT_GT(dirt(run, side).mud, 0.15F);
        EXPECT_GT(dirt(run, side).mud, 3 * dirt(run, Zone::top).mud);
    }
    const Bounds& bounds = vehicle.rig->bounds();
    for (const float x : {-0.35F, 0.0F, 0.35F}) {
        for (const float z : {-0.4F, 0.0F, 0.4F}) {
            const Vec3 seat{x, bounds.center().y, bounds.center().z + z};
            EXPECT_EQ(run.world().dirt_at(run.car().body(), seat).mud, 0) << x << ", " << z;
        }
    }
}

TEST(Scratches, AGuardRailMarksTheRightSideAlongItsLength) {
    expect_scraped_along_the_right(sedan());
}

TEST(Dirt, MudCoversTheSidesAndUndersideButNotTheRoofOrCabin) {
    expect_muddy_below_and_clean_inside(sedan());
}

TEST(RealCar, IsScrapedAndMuddiedLikeTheSedan) {
    SKIP_WITHOUT_VEHICLES();
    const Vehicle concept_car = *load_vehicle(vehicles_folder() / "concept.glb");
    expect_scraped_along_the_right(concept_car);
    expect_muddy_below_and_clean_inside(concept_car);
}

TEST(Scratches, SparksFlyBackFromTheRailForAsLongAsTheCarLeansOnIt) {
    for (const bool crumple : {true, false}) {
        for (const int hz : {30, 240}) {
            scenes::Run run = start({.scenario = "scrape", .hz = hz, .stage = {.crumple = crumple}});
            float sliding_s = 0.0F;
            while (!run.is_over()) {
                run.step();
                for (const ScrapeEvent& scrape : run.world().events().scrapes) {
                    sliding_s += scrape.duration_s;
                    EXPECT_LT(scrape.normal.x, -0.9F);
                    EXPECT_LT(scrape.point.x, -0.7F);
                    EXPECT_NEAR(scrape.slide_mps.z, -run.car().velocity().z, 1.0F);
                }
            }
            EXPECT_GT(sliding_s, 1.2F) << hz;
            EXPECT_GT(scratches(run, Zone::right), 0.05F) << hz;
        }
    }
}

TEST(Scratches, SlidingOnItsRoofMarksTheRoof) {
    scenes::Stage stage;
    const Pose upside_down{{0, sedan().rig->bounds().max.y, 0}, glm::angleAxis(glm::radians(180.0F), Vec3{0, 0, 1})};
    const scenes::Car& car = **stage.add_car(sedan().rig, upside_down, {0, 0, 8});
    dents_over(stage, car, 3);
    EXPECT_GT(stage.world().scratches(car.body(), Zone::top), 0.03F);
    EXPECT_EQ(stage.world().scratches_at(car.body(), {0, sedan().rig->bounds().min.y, 0}), 0) << "the floor";
}

TEST(Scratches, ASideswipeMarksBothCars) {
    scenes::Stage stage;
    const scenes::Car& standing = **stage.add_car(sedan().rig);
    const scenes::Car& passing = **stage.add_car(sedan().rig, {{2.5F, 0, -5}, yaw(-10)}, yaw(-10) * Vec3{0, 0, 15});
    dents_over(stage, standing, 1.5F);
    EXPECT_GT(stage.world().scratches(standing.body(), Zone::left), 0.01F);
    EXPECT_GT(stage.world().scratches(passing.body(), Zone::right), 0.01F);
    EXPECT_EQ(stage.world().scratches(standing.body(), Zone::right), 0);
    EXPECT_EQ(stage.world().scratches(passing.body(), Zone::left), 0);
}

TEST(Scratches, SpawningParkingJumpingAndDrivingLeaveNone) {
    for (const int hz : {30, 240}) {
        for (const char* scenario : {"parked", "jump", "dust"}) {
            scenes::Run run = start({.scenario = scenario, .hz = hz});
            while (run.stage().time_s() < 3) {
                run.step();
            }
            EXPECT_EQ(all_scratches(run.world(), run.car().body()), 0) << scenario << " at " << hz;
        }
        scenes::Stage stage;
        const scenes::Car& car = **stage.add_car(sedan().rig, {{0, -0.3F, 0}});
        dents_over(stage, car, 2, static_cast<float>(hz));
        EXPECT_EQ(all_scratches(stage.world(), car.body()), 0) << "spawned in the ground at " << hz;
    }
}

TEST(Dirt, GathersFasterWithSpeedUpToALimit) {
    EXPECT_LT(mud_on_the_left(15), 0.8F * mud_on_the_left(30));
    EXPECT_LT(mud_on_the_left(30), 0.9F * mud_on_the_left(60));
    EXPECT_LE(mud_on_the_left(80), mud_on_the_left(60));
}

TEST(Dirt, IsTheSameAtAnyStepRate) {
    EXPECT_NEAR(mud_on_the_left(30, 30) / mud_on_the_left(30, 240), 1, 0.05F);
}

TEST(Dirt, NeedsASurfaceTable) {
    const scenes::Run run = play({.scenario = "mud", .hz = 30});
    EXPECT_EQ(dirt(run, Zone::bottom), DirtAmounts{});
    EXPECT_EQ(run.world().wheel(run.car().body(), 0).dirt, DirtAmounts{});
}

TEST(Dirt, EachDriveLeavesMostlyItsOwnChannel) {
    for (int own = 0; const char* scenario : {"dust", "mud", "snow", "wet"}) {
        const scenes::Run run = play({.scenario = scenario, .hz = 30}, with_surfaces());
        EXPECT_NEAR(3.6F * run.car().velocity().z, 30, 1.5F);
        const DirtAmounts left = dirt(run, Zone::left);
        for (int other = 0; other < dirt_channel_count; ++other) {
            EXPECT_TRUE(other == own ||
                        left[static_cast<DirtChannel>(own)] > 0.1F + left[static_cast<DirtChannel>(other)])
                << scenario;
        }
        ++own;
    }
}

TEST(Dirt, DrivingThroughWaterWashesWhatItSplashes) {
    const auto muddy = [](World& world, BodyId body) {
        world.fill_dirt(body, DirtChannel::mud, 0.8F);
        return Status{};
    };
    const scenes::Run run = play({.scenario = "wet", .hz = 30, .prepare = muddy}, with_surfaces());
    EXPECT_LT(dirt(run, Zone::bottom).mud, 0.3F);
    EXPECT_LT(run.world().wheel(run.car().body(), 0).dirt.mud, 0.05F);
    EXPECT_GT(dirt(run, Zone::top).mud, 2 * dirt(run, Zone::bottom).mud);
}

} // namespace
} // namespace crushform::test
