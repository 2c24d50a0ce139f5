#include "part_watch.hpp"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>

namespace crushform::test {
namespace {

/// Where a ray from the left, at the height and length of a point of body space, meets the car.
Vec3 ray_from_left(const scenes::Car& car, const Vec3& at) {
    const Vec3 from{2, at.y, at.z};
    const Vec3 way{-3, 0, 0};
    JPH::RayCastResult hit;
    car.jolt_body().GetTransformedShape().CastRay(
        {JPH::RVec3{jolt::to_jolt(car.pose().apply(from))}, jolt::to_jolt(car.pose().rotation * way)}, hit);
    return from + way * hit.mFraction;
}

/// From a part's hull to the nearest corner of another car's collider, along the first car's width.
float gap_m(const scenes::Run& run, int part) {
    const Quat undo = glm::conjugate(run.car().pose().rotation);
    float hull_x = -FLT_MAX;
    for (const Vec3& point : run.world().part_hull(run.car().body(), part)->points) {
        hull_x = std::max(hull_x, point.x);
    }
    float other_x = FLT_MAX;
    for (const ColliderPiece& piece : run.world().collider(run.car(1).body()).pieces) {
        for (const Vec3& point : piece.points) {
            other_x = std::min(other_x, (undo * (run.car(1).pose().apply(point) - run.car().pose().position)).x);
        }
    }
    return other_x - hull_x;
}

class TornDoor : public testing::TestWithParam<bool> {};

TEST_P(TornDoor, StaysPutUntilTheOtherCarClearsAndThenDropsGently) {
    const bool deforms = GetParam();
    scenes::Run run = start({.scenario = "side", .speed_kmh = 80}, settings_with("collision.deform", deforms));
    const int door = front_left(PartKind::door);
    const auto status = [&] { return run.world().part(run.car().body(), door); };
    const Vec3 skin = ray_from_left(run.car(), {0, def_of(door).bounds.min.y + 0.3F, def_of(door).bounds.center().z});
    while (!status().held && !run.is_over()) {
        run.step();
    }
    ASSERT_TRUE(status().held);
    const float torn_s = run.stage().time_s();
    float held_gap_m = 0.0F;
    while (status().held && !run.is_over()) {
        ASSERT_EQ(status().pose.position, Vec3{0.0F});
        held_gap_m = run.world().part_hull(run.car().body(), door) ? gap_m(run, door) : 0.0F;
        run.step();
    }
    ASSERT_EQ(status().state, PartState::detached);
    EXPECT_GT(run.stage().time_s(), torn_s + 0.1F);
    EXPECT_TRUE(is_between(held_gap_m, -0.2F, 0.3F));

    const float start_y = middle_of(run.world(), run.car(), door).y;
    float fastest_mps = 0.0F;
    for (int step = 0; step < run.hz() / 5; ++step) {
        const Vec3 before = middle_of(run.world(), run.car(), door);
        run.step();
        const Vec3 velocity = (middle_of(run.world(), run.car(), door) - before) * static_cast<float>(run.hz());
        fastest_mps = std::max(fastest_mps, glm::distance(velocity, run.car().velocity()));
    }
    EXPECT_LT(fastest_mps, 3.0F);
    dents_over(run.stage(), run.car(), 3);
    EXPECT_LT(middle_of(run.world(), run.car(), door).y, start_y - 0.1F);
    EXPECT_NEAR(hull_bounds(run.world(), run.car(), door).min.y, 0, 0.03F);
    // The crash has crushed the door's thickness along with the rest.
    const Vec3 front = deforms ? run.world().deform_point(run.car().body(), skin) : skin;
    const Vec3 back =
        deforms ? run.world().deform_point(run.car().body(), skin - Vec3{*def_of(door).thickness_m, 0, 0}) : skin;
    EXPECT_NEAR(ray_from_left(run.car(), back).x, back.x, 0.025F);
    EXPECT_EQ(ray_from_left(run.car(), front).x < front.x - 0.04F, deforms);
}

INSTANTIATE_TEST_SUITE_P(WhetherOrNotCollidersDeform, TornDoor, testing::Bool());

TEST(FallenParts, LiesForItsRestThenSinksAndFreesItsBody) {
    Yard yard{settings_with("loose_parts.rest_s", 5)};
    const JPH::uint bodies = yard.stage.physics().GetNumBodies();
    yard.drop_door();
    EXPECT_EQ(yard.stage.physics().GetNumBodies(), bodies + 1);
    EXPECT_FALSE(yard.stage.physics().GetBodyInterface().IsActive(yard.stage.adapter().fallen_parts().at(0).jolt_body));
    EXPECT_NEAR(yard.bounds(yard.door).min.y, 0, 0.025F);
    yard.wait(2.9F);
    EXPECT_EQ(yard.status(yard.door).state, PartState::detached);
    EXPECT_LT(yard.bounds(yard.door).max.y, 0.05F);
    yard.wait(0.2F);
    EXPECT_EQ(yard.status(yard.door).state, PartState::gone);
    EXPECT_EQ(yard.stage.physics().GetNumBodies(), bodies);
}

TEST(FallenParts, BodyIsFreedByARepairALoadAndTheCarsRemoval) {
    Yard yard;
    const BodyId body = yard.car.body();
    const std::vector<std::byte> whole = yard.world.save(body);
    const JPH::uint bodies = yard.stage.physics().GetNumBodies();
    const std::vector<std::function<void()>> ends{[&] { yard.world.repair(body); },
                                                  [&] { EXPECT_TRUE(yard.world.load(body, whole)); },
                                                  [&] { yard.world.remove_body(body); }};
    for (const auto& end : ends) {
        yard.drop_door();
        EXPECT_EQ(yard.stage.physics().GetNumBodies(), bodies + 1);
        end();
        yard.step();
        EXPECT_EQ(yard.stage.physics().GetNumBodies(), bodies);
    }
}

TEST(FallenParts, KeepsTheDentsThatItFellWithAndTakesNoMoreFromTheCar) {
    Yard yard;
    const BodyId body = yard.car.body();
    const Vec3 rest{def_of(yard.door).bounds.max.x, 0.6F, def_of(yard.door).bounds.center().z};
    yard.world.dent(body, {rest, {-1, 0, 0}, 4e3F, Striker::plane({0, 1, 0}, 0.3F, 0.3F)});
    yard.drop_door();
    const Vec3 dented = yard.world.deform_point(body, rest, yard.door);
    const Bounds lying = yard.bounds(yard.door);
    EXPECT_GT(glm::distance(dented, rest), 0.01F);

    yard.car.place({{30, 0, 0}});
    ASSERT_TRUE(yard.stage.add_car(sedan().rig, {{35, 0, 0}, yaw(-90)}, {-14, 0, 0}));
    yard.wait(1);
    EXPECT_GT(glm::distance(yard.world.deform_point(body, rest), dented), 0.05F);
    EXPECT_EQ(yard.world.deform_point(body, rest, yard.door), dented);
    EXPECT_LT(glm::distance(yard.bounds(yard.door).max, lying.max), 0.001F);
}

TEST(FallenParts, PathIsUnbrokenByTheFallAndByASaveAndLoad) {
    Yard first;
    first.car.place({}, {0, 0, 10});
    first.wait(0.5F);
    const Vec3 closed = first.middle(first.door);
    first.world.tear_off_part(first.car.body(), first.door);
    EXPECT_LT(glm::distance(first.middle(first.door), closed), 0.001F);
    first.wait(0.1F);
    EXPECT_NEAR(first.middle(first.door).z - closed.z, 1.0F, 0.1F);

    Yard second;
    second.car.place(first.car.pose(), first.car.velocity());
    ASSERT_TRUE(second.world.load(second.car.body(), first.world.save(first.car.body())));
    for (int step = 0; step < 30; ++step) {
        ASSERT_LT(glm::distance(first.middle(first.door), second.middle(first.door)), 0.02F) << step;
        first.step();
        second.step();
    }
    second.wait(4);
    EXPECT_NEAR(second.bounds(second.door).min.y, 0, 0.025F);
}

TEST(FallenParts, NoneDropsThroughItsOwnCar) {
    for (const bool deforms : {true, false}) {
        for (int part = 0; part < std::ssize(sedan().rig->def().parts); ++part) {
            Yard yard{settings_with("collision.deform", deforms)};
            const Vec3 outward = *def_of(part).outward;
            const float closed_m = glm::dot(yard.middle(part), outward);
            yard.world.tear_off_part(yard.car.body(), part);
            // Without the spring that it leaves with, as when its car is thrown after it.
            yard.world.report_fallen_motion(yard.car.body(), part,
                                            {yard.world.fallen_motion(yard.car.body(), part).pose});
            yard.wait(0.5F);
            EXPECT_GT(glm::dot(yard.middle(part), outward), closed_m - 0.15F) << def_of(part).name << " " << deforms;
        }
    }
}

TEST(FallenParts, NoPartPopsJittersHangsSinksOrPassesThroughItsCarInACrash) {
    int fallen = 0;
    for (const scenes::RunOptions& options : std::vector<scenes::RunOptions>{{.scenario = "side", .speed_kmh = 80},
                                                                             {.scenario = "rollover", .speed_kmh = 90},
                                                                             {.scenario = "derby", .cars = 6}}) {
        SCOPED_TRACE(options.scenario);
        scenes::Run run = start(options);
        PartWatch watch{run};
        while (!run.is_over()) {
            run.step();
            watch.look();
        }
        EXPECT_LT(watch.thrown_mps.value, 3.0F) << watch.thrown_mps.where;
        EXPECT_LT(watch.jitter_s.value, 0.2F) << watch.jitter_s.where;
        EXPECT_LT(watch.hanging_s.value, 0.1F) << watch.hanging_s.where;
        EXPECT_LT(watch.buried_s.value, 0.1F) << watch.buried_s.where;
        EXPECT_LT(watch.through_m.value, 0.2F) << watch.through_m.where;
        fallen += watch.fallen;
    }
    EXPECT_GT(fallen, 0);
}

TEST(FallenParts, CarCarriesOneOnItsRoof) {
    Yard yard;
    const float roof_y = sedan().rig->bounds().max.y;
    yard.throw_part(yard.door, {0, roof_y + 0.3F, -0.3F});
    yard.wait(2);
    const Vec3 offset = yard.middle(yard.door) - yard.car.center();
    EXPECT_GT(yard.middle(yard.door).y, roof_y - 0.1F);
    yard.car.drive({.throttle = 0.25F});
    yard.wait(4);
    EXPECT_GT(yard.car.center().z, 2.0F);
    EXPECT_LT(glm::distance(yard.middle(yard.door) - yard.car.center(), offset), 0.2F);
}

TEST(FallenParts, CarPushesOneAsideOrRollsOverItAndFeelsNothing) {
    for (const Vec3& place : {Vec3{0.8F, 0.15F, 6}, Vec3{0, 0.65F, 3.2F}}) {
        Yard yard;
        Yard empty;
        for (Yard* each : {&yard, &empty}) {
            ASSERT_TRUE(each->stage.add_car(sedan().rig, {{50, 0, 0}}, {0, 0, 8}));
        }
        yard.throw_part(yard.door, place + Vec3{50, 0, 0});
        for (int step = 0; step < 120; ++step) {
            yard.step();
            empty.step();
            ASSERT_LT(glm::distance(yard.stage.cars()[1]->center(), empty.stage.cars()[1]->center()), 0.001F) << step;
            ASSERT_GT(yard.bounds(yard.door).min.y, -0.05F) << step;
        }
        EXPECT_TRUE(place.y < 0.5F || yard.middle(yard.door).z > place.z + 2)
            << "one in the bumper's way is pushed along";
    }
}

} // namespace
} // namespace crushform::test
