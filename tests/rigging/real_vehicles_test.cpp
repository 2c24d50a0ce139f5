#include "support/scratch_folder.hpp"
#include "support/vehicles.hpp"
#include "workshop.hpp"

#include <crushform/rig_file.hpp>

#include <algorithm>

namespace crushform::test {
namespace {

Model real(const char* file) {
    return imported(vehicles_folder() / file);
}

TEST(RealVehicles, EachGetsItsReadingAndAMassThatSuitsItsSize) {
    SKIP_WITHOUT_VEHICLES();
    struct Expected {
        const char* file;
        const char* census;
        float length_m;
        std::size_t warnings;
    };
    for (const auto& [file, counts, length_m, warnings] :
         {Expected{"concept.glb", "4 wheels, 2 doors, 1 hood, 2 mirrors, 6 panes", 4.36F, 0},
          {"muscle.glb", "4 wheels, 2 mirrors, 6 panes", 4.72F, 1},
          {"sketchbook.glb", "4 wheels, 4 doors", 2.49F, 0},
          {"kenney-sedan.glb", "4 wheels", 2.55F, 0},
          {"van-meshopt.glb", "4 wheels", 2.75F, 0},
          {"kaykit/car_sedan.gltf", "4 wheels", 4.3F, 1},
          {"kaykit/car_sedan.fbx", "4 wheels", 4.3F, 1},
          {"kaykit/car_sedan.obj", "4 wheels", 4.3F, 2}}) {
        SCOPED_TRACE(file);
        const Vehicle car = rigged(real(file));
        const Vec3 size = car.rig->bounds().size();
        EXPECT_EQ(census(car), counts);
        EXPECT_NEAR(size.z, length_m, 0.02F);
        EXPECT_EQ(car.warnings.size(), warnings);
        EXPECT_EQ(car.reading.forward, Axis::plus_z);

        // The mean crush of a flat nose at 56 km/h, from A·c + B·c²/2 + A²/2B = energy per meter of width.
        const ZoneProfile front = Profile{}.front;
        const float energy_per_m = 0.5F * car.rig->def().mass_kg * 15.56F * 15.56F / size.x;
        const float crush_m =
            (std::sqrt(2 * front.stiffness_n_per_m2 * energy_per_m) - front.onset_n_per_m) / front.stiffness_n_per_m2;
        EXPECT_GT(crush_m / size.z, 0.06F);
        EXPECT_LT(crush_m / size.z, 0.12F);
    }
}

TEST(RealVehicles, WhatWasMadeUpIsWarnedOf) {
    SKIP_WITHOUT_VEHICLES();
    EXPECT_TRUE(warns(rigged(real("muscle.glb"), coarse), "4 wheels were supplied"));
    EXPECT_TRUE(warns(rigged(real("kaykit/car_sedan.obj"), coarse), "4 wheels were supplied"));
    EXPECT_TRUE(warns(rigged(real("kaykit/car_sedan.gltf"), coarse), "was scaled"));
}

TEST(RealVehicles, SteeredWheelsAreStraightenedAndNoWiperOrGasketIsGlass) {
    SKIP_WITHOUT_VEHICLES();
    const Vehicle car = rigged(real("concept.glb"), coarse);
    const std::vector<WheelDef>& wheels = car.rig->def().wheels;
    EXPECT_NEAR(wheels.front().width_m, wheels.back().width_m, 0.01F);
    for (std::size_t i = 0; i < car.roles.size(); ++i) {
        const Mesh& mesh = car.model.meshes[i];
        EXPECT_TRUE(car.roles[i].pane < 0 || car.model.materials[mesh.material].transmission > 0.0F) << mesh.name;
    }
}

TEST(RealVehicles, CoarseOnesAreSubdividedWithoutCracks) {
    SKIP_WITHOUT_VEHICLES();
    for (const char* file : {"kenney-sedan.glb", "van-meshopt.glb", "muscle.glb", "kaykit/car_sedan.fbx"}) {
        SCOPED_TRACE(file);
        const Vehicle whole = rigged(real(file), coarse);
        const Vehicle fine = rigged(real(file));
        EXPECT_GT(triangle_count(fine.model), 2 * triangle_count(whole.model));
        // A new vertex may close a T-junction, so the length can fall.
        EXPECT_LE(open_edge_length(fine.model), open_edge_length(whole.model) + 1e-3);
        for (std::size_t i = 0; i < fine.roles.size(); ++i) {
            EXPECT_TRUE(fine.roles[i].wheel >= 0 ||
                        longest_edge(fine.model.meshes[i]) < 0.025F * *fine.reading.length_m);
        }
    }
}

TEST(RealVehicles, TheRigFileWrittenForEachGivesItAgain) {
    SKIP_WITHOUT_VEHICLES();
    const ScratchFolder folder;
    for (const char* file : {"concept.glb", "muscle.glb", "sketchbook.glb", "kenney-sedan.glb", "van-meshopt.glb",
                             "kaykit/car_sedan.gltf", "kaykit/car_sedan.fbx", "kaykit/car_sedan.obj"}) {
        SCOPED_TRACE(file);
        const auto car = load_vehicle(vehicles_folder() / file);
        ASSERT_TRUE(car) << car.error().message;
        folder.write("car.toml", *rig_file_text(*car, vehicles_folder() / file, folder.path() / "car.toml"));
        const auto again = load_vehicle(folder.path() / "car.toml");
        ASSERT_TRUE(again) << again.error().message;
        EXPECT_EQ(fingerprint(*again), fingerprint(*car));
    }
}

TEST(RealVehicles, TwoFormatsOfOneCarGiveOneRig) {
    SKIP_WITHOUT_VEHICLES();
    const Vehicle gltf = rigged(real("kaykit/car_sedan.gltf"), coarse);
    const Vehicle fbx = rigged(real("kaykit/car_sedan.fbx"), coarse);
    expect_same_wheels(fbx, gltf, 1e-3F);
    EXPECT_EQ(fbx.rig->def().mass_kg, gltf.rig->def().mass_kg);
    // Arches tell where a wheel stands and how tall it is, but not how wide.
    const Vehicle bare = rigged(real("kaykit/car_sedan.obj"), coarse);
    for (std::size_t i = 0; i < 4; ++i) {
        const WheelDef& supplied = bare.rig->def().wheels.at(i);
        EXPECT_LT(glm::distance(supplied.center, gltf.rig->def().wheels.at(i).center), 0.06F);
        EXPECT_NEAR(supplied.radius_m, gltf.rig->def().wheels.at(i).radius_m, 0.06F);
    }
}

TEST(RealVehicles, StripTheNamesAndTurnThemOverAndTheWheelsAreStillFound) {
    SKIP_WITHOUT_VEHICLES();
    for (const char* file : {"concept.glb", "muscle.glb", "sketchbook.glb", "kenney-sedan.glb", "van-meshopt.glb",
                             "kaykit/car_sedan.gltf", "kaykit/car_sedan.obj"}) {
        SCOPED_TRACE(file);
        const Model model = real(file);
        const Vehicle expected = rigged(model, coarse);
        for (const Mat4& pose : {Mat4{1.0F}, turned(180, {0, 1, 0}), turned(90, {1, 0, 0}) * turned(90, {0, 1, 0})}) {
            const Vehicle car = rigged(transformed(nameless(model), pose), coarse);
            expect_same_wheels(car, expected);
            EXPECT_EQ(car.rig->def().panes.size(), expected.rig->def().panes.size());
        }
    }
}

TEST(RealVehicles, CollisionShapesAreCollidersAndMisnamedWheelsAreWheels) {
    SKIP_WITHOUT_VEHICLES();
    const Vehicle car = rigged(real("sketchbook.glb"), coarse);
    const std::vector<ColliderDef>& colliders = car.rig->def().colliders;
    EXPECT_EQ(std::ranges::count(colliders, ColliderKind::box, &ColliderDef::kind), 2);
    EXPECT_EQ(std::ranges::count(colliders, ColliderKind::sphere, &ColliderDef::kind), 12);
    EXPECT_EQ(triangle_count(car.model), 13278U - 2 * 12 - 12 * 960);
    EXPECT_EQ(std::ranges::count(car.rig->def().wheels, "Cylinder.001", &WheelDef::name), 1);
}

} // namespace
} // namespace crushform::test
