#include "driven_car.hpp"
#include "fixture.hpp"

namespace crushform::test {
namespace {

constexpr Vec3 backward{0, 0, -2};

TEST(Scratches, MarkWhereTheSlideTouchedAndNowhereElse) {
    DrivenCar car;
    car.slide(backward, 500, 2);
    EXPECT_GT(car.scratched(), 0.4F);
    EXPECT_EQ(car.scratched(left_door + Vec3{0, 0, 0.6F}), 0);
    EXPECT_EQ(car.scratched(left_door + Vec3{0, 0.5F, 0}), 0);
    EXPECT_GT(car.world.scratches(car.id, Zone::left), 0.005F);
    EXPECT_EQ(car.world.scratches(car.id, Zone::right), 0);
    EXPECT_FALSE(car.is_intact());
    EXPECT_EQ(car.crush_m(Zone::left), 0);
}

TEST(Scratches, GrowWithPressureAndDistanceButNotWithTheStepRate) {
    const float light = DrivenCar{}.slide(backward, 150, 1).scratched();
    EXPECT_GT(light, 0.05F);
    EXPECT_GT(DrivenCar{}.slide(backward, 450, 1).scratched(), 2 * light);
    EXPECT_GT(DrivenCar{}.slide(backward, 150, 3).scratched(), 2 * light);
    for (const float dt_s : {1.0F / 30, 1.0F / 240}) {
        EXPECT_NEAR(DrivenCar{}.slide(backward, 150, 1, dt_s).scratched(), light, 0.1F * light);
    }
    EXPECT_TRUE(DrivenCar{}.slide({0, 0, 0.05F}, 5000, 10).is_intact()) << "creeping";
}

TEST(Scratches, RunAlongTheSlide) {
    for (const Vec3& slide : {Vec3{0, 0, -2}, Vec3{0, 2, 0}, Vec3{0, 2, -2}, Vec3{0, -1, -3}}) {
        const std::vector<std::uint8_t> texel =
            DrivenCar{}.slide(backward, 20, 1).slide(slide, 500, 1).texel(AtlasLayer::scratches, left_door);
        ASSERT_EQ(texel.size(), 2U);
        const auto [row, column] = std::div(texel[1], 15);
        const Vec2 flat = Vec2{column - 7, row - 7} / 7.0F;
        const Vec3 line = glm::normalize(Vec3{flat, 1 - std::abs(flat.x) - std::abs(flat.y)});
        EXPECT_GT(std::abs(glm::dot(line, glm::normalize(slide))), 0.98F);
    }
}

TEST(Scratches, LandOnTheMetalThatADentHasMoved) {
    DrivenCar car;
    car.dent(side_impact(80e3F));
    ASSERT_LT(car.moved(left_door).x, -0.2F);
    EXPECT_GT(car.slide(backward, 500, 2).scratched(), 0.4F);
}

TEST(Scratches, RaiseAnEventAtOnceAndThenTenASecondEvenOnBareMetal) {
    DrivenCar car;
    car.world.set_controls(car.id, {.dents = false});
    EXPECT_EQ(car.slide(backward, 500, frame_s).scrapes.size(), 1U);
    car.slide(backward, 50e3F, 2).scrapes.clear();
    car.slide({0, 0, -8}, 500, 2);
    EXPECT_NEAR(static_cast<float>(car.scrapes.size()), 21, 1);
    const ScrapeEvent& event = car.scrapes[5];
    EXPECT_EQ(event.cause.tag, 7U);
    EXPECT_LT(glm::distance(event.point, left_door), 0.01F);
    EXPECT_LT(glm::distance(event.normal, {1, 0, 0}), 0.02F);
    EXPECT_LT(glm::distance(event.slide_mps, {0, 0, -8}), 0.3F);
    EXPECT_NEAR(event.work_j / event.duration_s, 4000, 100);
}

TEST(Scratches, ObeyTheControls) {
    for (const DamageControls& controls : {DamageControls{.multiplier = 0}, DamageControls{.scratches = false}}) {
        DrivenCar car;
        car.world.set_controls(car.id, controls);
        EXPECT_TRUE(car.slide(backward, 500, 1).is_intact());
    }
}

TEST(Scratches, AreReplayedSavedAndRepaired) {
    DrivenCar car;
    car.slide(backward, 500, 1).slide({0, 3, 1}, 200, 1);
    DrivenCar replay;
    for (const Change& change : car.stream) {
        ASSERT_TRUE(replay.world.apply(replay.id, change));
    }
    EXPECT_EQ(replay.hash(), car.hash());
    DrivenCar loaded;
    ASSERT_TRUE(loaded.world.load(loaded.id, car.world.save(car.id)));
    EXPECT_EQ(loaded.slide(backward, 100, 1).hash(), car.slide(backward, 100, 1).hash());

    const float before = car.scratched();
    car.world.repair(car.id, {.region = Bounds{{-1, 0, -2.4F}, {1, 2, -1.5F}}});
    EXPECT_EQ(car.scratched(), before);
    car.world.repair(car.id, {.fraction = 0.5F});
    EXPECT_NEAR(car.scratched(), before / 2, 0.01F);
    car.world.repair(car.id, {.part = door});
    EXPECT_TRUE(car.is_intact());
    EXPECT_EQ(car.world.deform_data(car.id)[12], -1);

    DrivenCar mending{with_surfaces({"repair.auto_after_s 2"})};
    EXPECT_FALSE(mending.slide(backward, 500, 1).wait(1).is_intact());
    EXPECT_TRUE(mending.wait(1).is_intact());
}

TEST(Saving, DamageFileOfVersionOneWithScratchesDirtAndTiresStillOpens) {
    DrivenCar car{with_surfaces({"dirt.layer_order most_recent_on_top"})};
    ASSERT_TRUE(car.world.load(car.id, read_fixture("version-1-surface.damage")));
    EXPECT_EQ(car.hash(), 0x99D2D78669395CB6ULL);
    EXPECT_NEAR(car.scratched(), 0.805F, 0.001F);
    EXPECT_NEAR(car.dirt().mud, 0.107F, 0.002F);
    EXPECT_NEAR(car.dirt().snow, 0.066F, 0.002F);
    EXPECT_NEAR(car.world.wheel(car.id, 0).dirt.mud, 0.536F, 0.001F);
    EXPECT_TRUE(car.world.wheel(car.id, 1).punctured);
    const std::vector<std::uint8_t> freshness = car.texel(AtlasLayer::freshness, left_sill);
    EXPECT_GT(freshness.at(1), freshness.at(2)) << "mud on snow";
}

TEST(Tires, SquashUnderLoadAndTellTheShaderWhatTheyPressOn) {
    DrivenCar car;
    const WheelDef def = car.world.rig(car.id).def().wheels[0];
    const std::array<TireContact, 2> contacts{
        {{def.center - Vec3{0, def.radius_m, 0}}, {def.center + Vec3{0, -0.2F, 0.2F}, {0, 1, -1}, 0.02F}}};
    const auto squash_m = [&](float load_n) {
        std::vector<WheelReport> reports(4);
        reports[0] = {{def.center, glm::angleAxis(glm::radians(90.0F), Vec3{1, 0, 0})}, contacts, load_n};
        car.world.report_wheels(car.id, reports);
        return def.center.y - car.world.wheel(car.id, 0).pose.position.y;
    };
    EXPECT_LT(squash_m(1e6F), def.radius_m - *def.rim_radius_m) << "the rim stays off the road";
    EXPECT_NEAR(squash_m(8000), 2 * squash_m(4000), 1e-4F);
    const float standing_m = squash_m(4000);
    EXPECT_NEAR(standing_m, 0.018F, 0.005F);

    const TireData data = car.world.tire_data(car.id, 0);
    const auto vector_at = [&](int at) { return Vec3{data[at], data[at + 1], data[at + 2]}; };
    EXPECT_EQ(vector_at(0), def.center);
    EXPECT_EQ(data[3], def.radius_m);
    EXPECT_LT(glm::distance(vector_at(8), def.center + Vec3{0, 0, def.radius_m - standing_m}), 1e-4F)
        << "the tire has rolled a quarter turn";
    EXPECT_LT(glm::distance(vector_at(11), {0, 0, -100}), 1e-3F);
    EXPECT_NEAR(glm::length(vector_at(17)), 0.02F, 1e-5F);
    EXPECT_EQ(vector_at(23), Vec3{0.0F});
    EXPECT_EQ(car.world.tire_data(car.id, 1)[12], 0) << "in the air";
}

TEST(Tires, PuncturedOneGoesFlatAndIsSavedReplayedAndRepaired) {
    DrivenCar car;
    const WheelDef def = car.world.rig(car.id).def().wheels[2];
    car.world.puncture(car.id, 2);
    car.world.puncture(car.id, 2);
    const float sinking_m = car.wait(0.5F).world.wheel(car.id, 2).radius_m;
    const WheelStatus flat = car.wait(2).world.wheel(car.id, 2);
    EXPECT_LT(sinking_m, def.radius_m);
    EXPECT_LT(flat.radius_m, sinking_m);
    EXPECT_NEAR(flat.radius_m, *def.rim_radius_m + 0.03F, 0.01F);
    EXPECT_LT(flat.grip, 0.6F);
    EXPECT_EQ(car.world.wheel(car.id, 1).grip, 1);
    ASSERT_EQ(car.tires.size(), 1U);
    EXPECT_EQ(car.tires[0].point, def.center);

    DrivenCar copy;
    ASSERT_TRUE(copy.world.apply(copy.id, car.stream[0]));
    EXPECT_EQ(copy.hash(), car.hash());
    ASSERT_TRUE(copy.world.load(copy.id, car.world.save(car.id)));
    EXPECT_EQ(copy.world.wheel(copy.id, 2).radius_m, flat.radius_m);
    EXPECT_FALSE(copy.is_intact());

    car.crash(20).world.repair(car.id, {.tire = 2});
    EXPECT_EQ(car.world.wheel(car.id, 2).radius_m, def.radius_m);
    EXPECT_GT(car.crush_m(), 0);
    copy.world.repair(copy.id);
    EXPECT_TRUE(copy.is_intact());
}

TEST(Tires, AreCutWhenTheirMountIsCrushed) {
    const auto flats = [](float speed_kmh, const DamageControls& controls = {}) {
        DrivenCar car;
        car.world.set_controls(car.id, controls);
        car.crash(speed_kmh);
        car.step();
        return car.tires.size();
    };
    EXPECT_EQ(flats(40), 0U);
    EXPECT_EQ(flats(120), 2U);
    EXPECT_EQ(flats(120, {.handling = false}), 0U);
}

} // namespace
} // namespace crushform::test
