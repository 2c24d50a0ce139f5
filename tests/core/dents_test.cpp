#include "core/one_car.hpp"

#include <cmath>
#include <limits>

namespace crushform::test {
namespace {

const float pole_energy_j = crash_energy_j(32);

std::shared_ptr<const Rig> box_rig(const Profile& profile = {}) {
    return *Rig::create({.name = "box", .profile = profile, .lattice = {{{-0.9F, 0, -2.35F}, {0.9F, 1.4F, 2.35F}}}});
}

/// The least volume at any corner of any cell, as a fraction of that at rest.
float least_corner_volume(const OneCar& car) {
    const Rig& rig = car.world.rig(car.id);
    const LatticeDef& lattice = rig.def().lattice;
    const std::array counts{lattice.across, lattice.up, lattice.along};
    const std::array steps{1, lattice.across, lattice.across * lattice.up};
    const std::vector<glm::ivec3> nodes = nodes_of(rig);
    std::vector<Vec3> places(nodes.size());
    std::ranges::transform(nodes, places.begin(), [&](const glm::ivec3& node) { return node_rest(rig, node); });
    car.world.deform(car.id, places);

    float least = std::numeric_limits<float>::max();
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        std::array<std::array<Vec3, 2>, 3> edges{};
        for (int axis = 0; axis < 3; ++axis) {
            const std::size_t low = nodes[i][axis] > 0 ? i - steps[axis] : i;
            const std::size_t high = nodes[i][axis] + 1 < counts[axis] ? i : i - steps[axis];
            edges[axis] = {places[low + steps[axis]] - places[low], places[high + steps[axis]] - places[high]};
        }
        for (int corner = 0; corner < 4; ++corner) {
            const Vec3 area = glm::cross(edges[1][corner % 2], edges[2][corner / 2]);
            least = std::min({least, glm::dot(edges[0][0], area), glm::dot(edges[0][1], area)});
        }
    }
    const Vec3 cell = node_rest(rig, {1, 1, 1}) - node_rest(rig, {0, 0, 0});
    return least / (cell.x * cell.y * cell.z);
}

/// Whether the line passes through the part of the block car that is solid from end to end, or through its cabin.
bool meets_car(const Impact& impact) {
    const auto crosses = [&](const Bounds& box) {
        const Vec3 first = (box.min - impact.point) / impact.direction;
        const Vec3 second = (box.max - impact.point) / impact.direction;
        const Vec3 enters = glm::min(first, second);
        const Vec3 leaves = glm::max(first, second);
        return std::max({enters.x, enters.y, enters.z}) < std::min({leaves.x, leaves.y, leaves.z});
    };
    return crosses({{-0.91F, 0.2F, -2.2F}, {0.91F, 0.8F, 2.17F}}) ||
           crosses({{-0.6F, 0.2F, -0.9F}, {0.6F, 1.44F, 0.4F}});
}

TEST(Dents, FlatFrontCrushesAsTheStiffnessFormulaSays) {
    Profile smooth;
    smooth.buckling = 0.0F;
    for (const float depth_m : {0.02F, 0.1F, 0.3F, 0.6F}) {
        const float mean_force_n_per_m = smooth.front.onset_n_per_m + smooth.front.stiffness_n_per_m2 * depth_m / 2;
        OneCar car{{}, box_rig(smooth)};
        EXPECT_NEAR(car.dent(wall_impact(1.8F * mean_force_n_per_m * depth_m)).crush_m(), depth_m, 0.001F);
    }
}

TEST(Dents, CrashesCrushAsDeepAsRealOnes) {
    EXPECT_NEAR(OneCar{}.crash(40).crush_m(), 0.275F, 0.055F);
    EXPECT_NEAR(OneCar{}.crash(56).crush_m(), 0.475F, 0.075F);
    EXPECT_NEAR(OneCar{}.dent(pole_impact(pole_energy_j)).crush_m(Zone::left), 0.38F, 0.05F);
}

TEST(Dents, WallFlattensTheNoseAndSparesTheCabin) {
    OneCar car;
    car.crash(56);
    const float wall_z = car.world.deform_point(car.id, nose).z;
    for (const Vec3& rest : {Vec3{0.6F, 0.4F, 2.3F}, Vec3{-0.9F, 0.5F, 2.17F}, Vec3{0.9F, 0.3F, 2.17F}}) {
        EXPECT_NEAR(car.world.deform_point(car.id, rest).z, wall_z, 0.06F);
    }
    EXPECT_EQ(car.moved({0.3F, 1.0F, 0.5F}), Vec3{0.0F});
}

TEST(Dents, PoleLeavesANotch) {
    OneCar car;
    car.dent(pole_impact(pole_energy_j));
    EXPECT_LT(car.moved(left_door).x, -0.3F);
    for (const float way : {-1.0F, 1.0F}) {
        EXPECT_GT(car.moved(left_door + Vec3{0, 0, 0.5F * way}).x, -0.2F);
        EXPECT_LT(glm::length(car.moved(left_door + Vec3{0, 0, way})), 0.02F);
    }
}

TEST(Dents, SecondEqualCrashAddsLess) {
    OneCar car;
    const float first_m = car.crash(56).crush_m();
    const float second_m = car.crash(56).crush_m() - first_m;
    EXPECT_GT(second_m, 0.2F * first_m);
    EXPECT_LT(second_m, 0.6F * first_m);
}

TEST(Dents, SixteenSmallHitsEqualOneWhole) {
    for (Impact impact : {wall_impact(crash_energy_j(56)), pole_impact(pole_energy_j)}) {
        const Zone zone = impact.direction.z < 0 ? Zone::front : Zone::left;
        const float whole_m = OneCar{}.dent(impact).crush_m(zone);
        impact.energy_j /= 16;
        OneCar split;
        for (int i = 0; i < 16; ++i) {
            split.dent(impact);
        }
        EXPECT_NEAR(split.crush_m(zone), whole_m, 0.02F * whole_m);
    }
}

TEST(Dents, EveryRealBlowThatMeetsTheCarDentsIt) {
    RandomImpacts impacts{7};
    OneCar car;
    int blows = 0;
    for (int i = 0; i < 3000; ++i) {
        const Impact impact = impacts.next();
        if (impact.energy_j > 2000 && meets_car(impact)) {
            ++blows;
            car.world.repair(car.id);
            car.dent(impact).world.step(frame_s);
            ASSERT_EQ(car.world.events().dents.size(), 1U) << "blow " << i;
            EXPECT_GT(car.world.events().dents[0].depth_m, 0.001F) << "blow " << i;
        }
    }
    EXPECT_GT(blows, 2000);
}

TEST(Dents, HarderBlowNeverLeavesAMuchShallowerDent) {
    RandomImpacts impacts{8};
    OneCar car;
    const auto depth_m = [&](Impact impact, float energy_j) {
        impact.energy_j = energy_j;
        car.world.repair(car.id);
        car.dent(impact).world.step(frame_s);
        return car.world.events().dents.empty() ? 0.0F : car.world.events().dents[0].depth_m;
    };
    for (int i = 0; i < 500; ++i) {
        const Impact impact = impacts.next();
        EXPECT_GE(depth_m(impact, 4e5F), 0.8F * depth_m(impact, 2e4F)) << "blow " << i;
    }
}

TEST(Dents, GlancingShotDentsWhereItLands) {
    for (const auto& [point, direction] : {std::pair{Vec3{0.91F, 0.6F, -1.0F}, Vec3{-0.6F, 0, -1}},
                                           std::pair{Vec3{0.0F, 1.44F, -0.4F}, Vec3{0, -0.5F, -1}},
                                           std::pair{Vec3{-0.91F, 0.6F, 1.8F}, Vec3{0.9F, 0, -1}}}) {
        OneCar car;
        car.dent({point - 10.0F * direction, direction, 5000.0F, Striker::sphere(0.1F)}).world.step(frame_s);
        ASSERT_EQ(car.world.events().dents.size(), 1U);
        EXPECT_LT(glm::distance(car.world.events().dents[0].point, point), 0.4F);
        EXPECT_GT(glm::length(car.moved(point)), 0.02F);
    }
}

TEST(Dents, ShotThatPassesWideOrIsNotANumberDoesNothing) {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    OneCar car;
    car.dent({.point = {2.0F, 0.5F, 5.0F}, .energy_j = 1e5F});
    car.dent({.point = {nan, 0.5F, 5.0F}, .energy_j = 1e5F});
    car.dent({.point = nose, .direction = Vec3{0.0F}, .energy_j = 1e5F});
    for (const float energy_j : {nan, -1e5F, 0.0F, std::numeric_limits<float>::infinity()}) {
        car.dent(wall_impact(energy_j));
    }
    car.world.step(frame_s);
    EXPECT_TRUE(car.is_intact());
    EXPECT_TRUE(car.world.events().changes.empty());
}

TEST(Dents, TenThousandHitsTurnNoCellInsideOut) {
    RandomImpacts impacts{11};
    OneCar car;
    const Bounds bounds = shared_block_rig()->bounds();
    // A car that is never repaired soon takes no more, so the first half of the hits go to fresh ones.
    for (int i = 1; i <= 10000; ++i) {
        car.dent(impacts.next()).world.step(frame_s);
        if (i % 250 == 0) {
            ASSERT_GT(least_corner_volume(car), 0.01F) << "after hit " << i;
            const Bounds now = car.world.deformed_bounds(car.id);
            const Vec3 shift = glm::max(glm::abs(now.min - bounds.min), glm::abs(now.max - bounds.max));
            ASSERT_TRUE(glm::all(glm::lessThan(shift, 0.451F * bounds.size()))) << "after hit " << i;
            car.world.repair(car.id, {.fraction = i <= 5000 ? 1.0F : 0.0F});
        }
    }
    EXPECT_FALSE(car.is_intact());
}

TEST(Dents, OddLatticesAndAbsurdBlowsStayRightSideOut) {
    for (const glm::ivec3& counts : {glm::ivec3{2, 2, 2}, {3, 5, 7}, {7, 11, 23}}) {
        RigDef def = block_def();
        def.lattice = {.along = counts.z, .up = counts.y, .across = counts.x};
        OneCar car{{}, block_rig(def)};
        RandomImpacts impacts{3};
        for (int i = 0; i < 100; ++i) {
            Impact impact = impacts.next();
            impact.energy_j *= i % 10 == 9 ? 1e30F : 1.0F;
            impact.direction *= i % 2 == 0 ? 1e30F : 1e-30F;
            car.dent(impact);
        }
        EXPECT_GT(car.crush_m(), 0.1F);
        EXPECT_GT(least_corner_volume(car), 0.01F);
    }
}

TEST(Meshes, EverythingAtAPlaceMovesAlikeWhateverMeshItIsIn) {
    OneCar car;
    car.crash(56);
    const BlockSurface surface;
    std::vector<Vec3> coarse = surface.positions;
    const std::vector<Vec3> fine_rest = surface.samples(4);
    std::vector<Vec3> fine = fine_rest;
    car.world.deform(car.id, coarse);
    car.world.deform(car.id, fine);
    for (std::size_t i = 0; i < coarse.size(); ++i) {
        EXPECT_EQ(coarse[i], car.world.deform_point(car.id, surface.positions[i]));
    }
    for (std::size_t i = 0; i < fine.size(); ++i) {
        ASSERT_EQ(fine[i], car.world.deform_point(car.id, fine_rest[i]));
    }
}

TEST(Meshes, LampAndSwappedBumperGoBackWithTheNose) {
    OneCar car;
    const float crush_m = car.crash(56).crush_m();
    EXPECT_NEAR(car.moved(nose - Vec3{0, 0, 0.02F}).z, -crush_m, 0.04F);
    EXPECT_NEAR(car.moved(nose + Vec3{0, 0, 0.15F}).z, -crush_m, 0.04F);
}

TEST(Meshes, NormalsTurnWithTheDent) {
    OneCar car;
    car.dent(pole_impact(pole_energy_j));
    std::array positions{left_door + Vec3{0, 0, 0.3F}, left_door - Vec3{0, 0, 0.3F}, Vec3{0.91F, 0.6F, -2.0F}};
    std::array normals{Vec3{1, 0, 0}, Vec3{1, 0, 0}, Vec3{1, 0, 0}};
    car.world.deform(car.id, positions, normals);
    EXPECT_LT(normals[0].z, -0.2F);
    EXPECT_GT(normals[1].z, 0.2F);
    EXPECT_EQ(normals[2], (Vec3{1, 0, 0}));
}

TEST(Meshes, DentDoesNotDependOnTheTriangleCount) {
    const BlockSurface surface;
    const std::vector<SurfaceMesh> many(20, {surface.positions, surface.indices});
    EXPECT_EQ(OneCar({}, *Rig::create(block_def(), many)).crash(56).hash(), OneCar{}.crash(56).hash());
}

TEST(GameCode, ReadsDamageByZoneAndTheDentedBounds) {
    OneCar car;
    const float crush_m = car.crash(56).crush_m();
    EXPECT_NEAR(car.world.damage(car.id, Zone::front).fraction, crush_m / (0.27F * block_length_m), 0.01F);
    EXPECT_EQ(car.crush_m(Zone::rear), 0.0F);
    EXPECT_LT(car.crush_m(Zone::left), 0.03F);
    const Bounds bounds = car.world.deformed_bounds(car.id);
    EXPECT_NEAR(bounds.max.z, nose.z - crush_m, 0.06F);
    EXPECT_NEAR(bounds.min.z, -2.35F, 0.002F);
}

TEST(GameCode, SeedDecidesTheWreck) {
    const auto wreck = [](std::uint64_t seed, float severity) {
        OneCar car;
        car.world.wreck(car.id, seed, severity);
        return car;
    };
    EXPECT_EQ(wreck(1, 0.5F).hash(), wreck(1, 0.5F).hash());
    EXPECT_NE(wreck(1, 0.5F).hash(), wreck(2, 0.5F).hash());
    EXPECT_GT(wreck(1, 1.0F).crush_m(), 1.5F * wreck(1, 0.3F).crush_m());
    EXPECT_TRUE(wreck(1, 0.0F).is_intact());
}

TEST(GameCode, EventSaysWhatCausedTheDentAndWhere) {
    OneCar car;
    car.world.dent(car.id, pole_impact(pole_energy_j), 42);
    car.world.step(frame_s);
    ASSERT_EQ(car.world.events().dents.size(), 1U);
    const DentEvent dent = car.world.events().dents[0];
    EXPECT_EQ(dent.body, car.id);
    EXPECT_EQ(dent.cause.kind, CauseKind::game);
    EXPECT_EQ(dent.cause.tag, 42U);
    EXPECT_EQ(dent.zone, Zone::left);
    EXPECT_NEAR(dent.depth_m, car.crush_m(Zone::left), 0.01F);
    EXPECT_NEAR(dent.point.z, left_door.z, 0.2F);

    car.world.wreck(car.id, 9);
    car.world.step(frame_s);
    ASSERT_FALSE(car.world.events().dents.empty());
    EXPECT_EQ(car.world.events().dents[0].cause.kind, CauseKind::wreck);
    car.world.step(frame_s);
    EXPECT_TRUE(car.world.events().dents.empty());
}

TEST(Controls, MultiplierScalesTheEnergyAndZeroIsInvulnerable) {
    OneCar car;
    car.world.set_controls(car.id, {.multiplier = 0.0F});
    EXPECT_TRUE(car.crash(150).is_intact());
    car.world.set_controls(car.id, {.dents = false});
    EXPECT_TRUE(car.crash(150).is_intact());
    EXPECT_TRUE(std::isinf(car.world.resistance(car.id, wall_impact(0)).force_n(0.0F)));
    car.world.set_controls(car.id, {.multiplier = 4.0F});
    EXPECT_EQ(car.dent(wall_impact(5e4F)).hash(), OneCar{}.dent(wall_impact(2e5F)).hash());
}

TEST(Controls, NoPointPassesTheCapOnCrush) {
    OneCar car;
    car.world.set_controls(car.id, {.max_crush_m = 0.15F});
    EXPECT_GT(car.crash(150).crush_m(), 0.11F);
    car.world.wreck(car.id, 5, 1.0F);
    for (const Vec3& rest : BlockSurface{}.samples(3)) {
        ASSERT_LT(glm::length(car.moved(rest)), 0.1505F);
    }
}

TEST(Controls, WheelMountsFollowACrushedCornerUnlessSwitchedOff) {
    OneCar car;
    const Vec3 hub = block_def().wheels[0].center;
    car.crash(100);
    EXPECT_LT(car.world.wheel_mount(car.id, 0).position.z, hub.z - 0.1F);
    EXPECT_EQ(car.world.wheel_mount(car.id, 2).position, block_def().wheels[2].center);
    car.world.set_controls(car.id, {.handling = false});
    EXPECT_EQ(car.world.wheel_mount(car.id, 0).position, hub);
}

TEST(Profiles, ArcadeKeepsItsWheelsInLineAfterFiveCrashesAt150) {
    const float energy_j = crash_energy_j(150);
    const Impact offset{{0.9F, 0.5F, 2.35F}, {0, 0, -1}, energy_j, Striker::plane({0, 1, 0}, 2.0F, 1.4F)};
    for (const Impact& impact : {wall_impact(energy_j), offset, pole_impact(energy_j, 1.2F)}) {
        OneCar car{settings_of({"default_profile=arcade"})};
        for (int i = 0; i < 5; ++i) {
            car.dent(impact);
        }
        EXPECT_GT(std::max(car.crush_m(), car.crush_m(Zone::left)), 0.2F);
        for (int wheel = 0; wheel < 4; ++wheel) {
            const Pose mount = car.world.wheel_mount(car.id, wheel);
            EXPECT_LT(glm::distance(mount.position, block_def().wheels[wheel].center), 0.03F);
            EXPECT_GT((mount.rotation * Vec3{1, 0, 0}).x, std::cos(0.04F));
        }
    }
}

TEST(Profiles, CosmeticDentsChangeNeitherWheelsNorColliders) {
    RigDef def = block_def();
    def.colliders.push_back({.half_extents = {0.9F, 0.5F, 2.3F}});
    OneCar car{settings_of({"default_profile=cosmetic"}), block_rig(def)};
    EXPECT_EQ(car.crash(100).hash(), OneCar{}.crash(100).hash());
    EXPECT_EQ(car.world.wheel_mount(car.id, 0).position, def.wheels[0].center);
    EXPECT_FALSE(car.world.collider_deforms(car.id));
}

TEST(Profiles, DefaultServesOnlyRigsThatNameNone) {
    const Settings arcade = settings_of({"default_profile=arcade"});
    OneCar unnamed{arcade};
    EXPECT_EQ(unnamed.world.profile(unnamed.id).name, "arcade");
    EXPECT_LT(unnamed.crash(56).crush_m(), 0.7F * OneCar{}.crash(56).crush_m());

    RigDef def = block_def();
    def.profile = *find_profile("realistic");
    EXPECT_EQ(OneCar(arcade, block_rig(def)).crash(56).hash(), OneCar{}.crash(56).hash());
}

TEST(Resistance, ItsWorkOverADentIsTheEnergyThatMadeIt) {
    for (const Impact& impact : {wall_impact(crash_energy_j(56)), pole_impact(pole_energy_j)}) {
        const Vec3 point = impact.point;
        OneCar car;
        for (int crash = 0; crash < 2; ++crash) {
            const Resistance resistance = car.world.resistance(car.id, impact);
            float depth_m = 0.0F;
            for (float work_j = 0.0F; work_j < impact.energy_j; depth_m += 0.001F) {
                work_j += 0.001F * resistance.force_n(depth_m);
            }
            const Vec3 before = car.moved(point);
            EXPECT_NEAR(glm::dot(car.dent(impact).moved(point) - before, impact.direction), depth_m, 0.03F);
        }
    }
}

TEST(Resistance, SofterCarTakesMoreOfTheEnergy) {
    OneCar car;
    const Resistance front = car.world.resistance(car.id, wall_impact(0));
    const Resistance door = car.world.resistance(car.id, pole_impact(0));
    EXPECT_NEAR(energy_share(front, front, 1e5F), 0.5F, 0.001F);
    EXPECT_GT(energy_share(door, front, 1e5F), 0.55F);
    EXPECT_NEAR(energy_share(door, front, 1e5F) + energy_share(front, door, 1e5F), 1.0F, 0.001F);
    EXPECT_NEAR(energy_share(front, Resistance{}, 1e5F), 1.0F, 0.001F);
    EXPECT_NEAR(in_series(front, front).force_n(0.6F), front.force_n(0.3F), 0.03F * front.force_n(0.3F));
}

} // namespace
} // namespace crushform::test
