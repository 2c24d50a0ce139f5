#include "support/vehicles.hpp"
#include "workshop.hpp"

#include <crushform/assets.hpp>

#include <algorithm>

namespace crushform::test {
namespace {

/// The mean of `Mesh::outside` over the vertices in a box that face within 60° of a direction.
float outside_in(const Vehicle& car, const Bounds& box, const Vec3& facing) {
    Vec2 tally{0.0F};
    for (const Mesh& mesh : car.model.meshes) {
        for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
            const Vec3& at = mesh.positions[i];
            if (glm::clamp(at, box.min, box.max) == at && glm::dot(mesh.normals[i], facing) > 0.5F) {
                tally += Vec2{mesh.outside.at(i), 1.0F};
            }
        }
    }
    return tally.x / tally.y;
}

constexpr Vec3 up{0.0F, 1.0F, 0.0F};
constexpr Bounds cabin{{-0.55F, 0.35F, -0.8F}, {0.55F, 0.85F, 0.4F}};

TEST(Outside, RoofAndUndersideAreAndSeatsAreNotWithOrWithoutGlass) {
    Model glassless = sedan();
    std::erase_if(glassless.meshes, [&](const Mesh& mesh) {
        const Material& material = glassless.materials[mesh.material];
        return material.transmission > 0.3F || material.alpha_mode == AlphaMode::blend;
    });
    for (const Model& model : {sedan(), glassless}) {
        const Vehicle car = rigged(model);
        EXPECT_LT(outside_in(car, cabin, up), 0.02F);
        EXPECT_GT(outside_in(car, {{-0.4F, 1.39F, -0.8F}, {0.4F, 2.0F, 0.2F}}, up), 0.99F);
        EXPECT_GT(outside_in(car, {{-0.6F, 0.0F, -0.8F}, {0.6F, 0.22F, 0.8F}}, -up), 0.9F);
    }
}

TEST(Outside, RealCabinsAreInsideAndEveryWheelHasATireAndARim) {
    SKIP_WITHOUT_VEHICLES();
    for (const char* file : {"concept.glb", "muscle.glb"}) {
        const Vehicle car = rigged(imported(vehicles_folder() / file));
        EXPECT_LT(outside_in(car, cabin, up), 0.03F) << file;
        EXPECT_GE(std::ranges::count(car.roles, true, &MeshRole::tire), 4) << file;
        const WheelDef& wheel = car.rig->def().wheels[0];
        EXPECT_NEAR(*wheel.rim_radius_m / wheel.radius_m, 0.7F, 0.02F) << file;
    }
}

TEST(Outside, TheSedansRimIsMeasuredAndOnlyItsRubberIsTire) {
    const Vehicle car = rigged(sedan(), coarse);
    EXPECT_NEAR(*car.rig->def().wheels[0].rim_radius_m, 0.245F, 0.005F);
    EXPECT_EQ(std::ranges::count(car.roles, true, &MeshRole::tire), 4);
}

TEST(Outside, OverridesWinAndTheirMistakesAreNamed) {
    RigOverrides said{.max_edge_m = 0.0F, .inside = {"body"}, .wheels = {{.name = "a", .rim_radius_m = 0.1F}}};
    const Vehicle car = rigged(block_car(), said);
    EXPECT_EQ(std::ranges::max(car.model.meshes[0].outside), 0.0F);
    EXPECT_EQ(std::ranges::min(car.model.meshes[1].outside), 1.0F);
    EXPECT_EQ(std::ranges::find(car.rig->def().wheels, "a", &WheelDef::name)->rim_radius_m, 0.1F);
    for (const auto& [node, words] : {std::pair{"body", "both in inside and in outside"}, {"bodi", "no node"}}) {
        said.outside = {node};
        const auto refused = rig_model(block_car(), said);
        ASSERT_FALSE(refused);
        EXPECT_NE(refused.error().message.find(words), std::string::npos) << refused.error().message;
    }
}

TEST(Outside, AnExportCarriesIt) {
    const auto bytes = encode_glb(rigged(block_car(), coarse).model);
    ASSERT_TRUE(bytes);
    EXPECT_FALSE(std::ranges::search(*bytes, std::as_bytes(std::span{std::string_view{"\"_OUTSIDE\""}})).empty());
}

} // namespace
} // namespace crushform::test
