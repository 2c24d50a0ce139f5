#include "rays.hpp"
#include "support/gltf_validator.hpp"
#include "support/scratch_folder.hpp"

#include <crushform/assets.hpp>
#include <crushform/world.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <map>

#include <string_view>

namespace crushform::test {
namespace {

/// A box that lies well inside the skin, above the floor, between the wheel wells and behind the radiator.
const Bounds core{{-0.55F, 0.35F, -2.1F}, {0.55F, 0.7F, 1.95F}};

class Sedan : public testing::Test {
protected:
    void SetUp() override {
        auto imported = import_model(SEDAN_FILE);
        ASSERT_TRUE(imported) << imported.error().message;
        ASSERT_EQ(imported->warnings, std::vector<std::string>{});
        model = std::move(imported->model);
    }

    [[nodiscard]] const Node& node(std::string_view name) const {
        return model.nodes.at(std::ranges::find(model.nodes, name, &Node::name) - model.nodes.begin());
    }

    [[nodiscard]] const std::string& material_of(int mesh) const {
        return model.materials[model.meshes[mesh].material].name;
    }

    /// Whether the mesh hangs, however deep, under a node whose name starts so.
    [[nodiscard]] bool is_under(const Mesh& mesh, std::string_view prefix) const {
        int index = mesh.node;
        while (index >= 0 && !model.nodes[index].name.starts_with(prefix)) {
            index = model.nodes[index].parent;
        }
        return index >= 0;
    }

    [[nodiscard]] Bounds bounds_of(std::string_view prefix) const {
        Bounds bounds;
        for (const Mesh& mesh : model.meshes) {
            if (is_under(mesh, prefix)) {
                std::ranges::for_each(mesh.positions, [&](const Vec3& position) { bounds.include(position); });
            }
        }
        return bounds;
    }

    Model model;
};

std::array<Vec3, 3> triangle_at(const std::vector<Vec3>& values, const Mesh& mesh, std::size_t first) {
    return {values[mesh.indices[first]], values[mesh.indices[first + 1]], values[mesh.indices[first + 2]]};
}

/// Evenly spread over the sphere.
std::vector<Vec3> directions(int count) {
    std::vector<Vec3> result;
    for (int i = 0; i < count; ++i) {
        const float y = 1.0F - static_cast<float>(2 * i + 1) / static_cast<float>(count);
        const float angle = 2.39996F * static_cast<float>(i);
        const float radius = std::sqrt(1.0F - y * y);
        result.emplace_back(radius * std::cos(angle), y, radius * std::sin(angle));
    }
    return result;
}

TEST_F(Sedan, IsTheSizeAndMassOfAMidSizeCar) {
    const Bounds whole = bounds_of("sedan");
    EXPECT_NEAR(whole.size().z, 4.7F, 0.015F);
    EXPECT_NEAR(whole.center().z, 0.0F, 0.005F);
    EXPECT_NEAR(whole.max.y, 1.44F, 0.005F);
    EXPECT_NEAR(whole.min.y, 0.0F, 1e-4F);
    EXPECT_NEAR(bounds_of("body").size().x, 1.82F, 0.005F);

    const auto& properties = node("sedan").properties;
    ASSERT_EQ(properties.size(), 1U);
    EXPECT_EQ(properties[0].key, "mass_kg");
    EXPECT_EQ(properties[0].value, "1700");
}

TEST_F(Sedan, KeepsToItsTriangleBudget) {
    std::size_t triangles = 0;
    for (const Mesh& mesh : model.meshes) {
        triangles += mesh.indices.size() / 3;
    }
    EXPECT_GE(triangles, 50'000U);
    EXPECT_LE(triangles, 78'000U);
}

// The wall test's crush depends on this. A corner is taken at 85% of the half width.
TEST_F(Sedan, NoseCornersAreSetBackFromItsTip) {
    constexpr float corner_x = 0.85F * 0.91F;
    float corner_z = 0.0F;
    for (const Mesh& mesh : model.meshes) {
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            const auto corners = triangle_at(mesh.positions, mesh, i);
            for (std::size_t k = 0; k < 3; ++k) {
                const Vec3& a = corners[k];
                const Vec3& b = corners[(k + 1) % 3];
                if (a.x < corner_x && b.x >= corner_x) {
                    corner_z = std::max(corner_z, glm::mix(a.z, b.z, (corner_x - a.x) / (b.x - a.x)));
                }
            }
        }
    }
    EXPECT_NEAR(bounds_of("sedan").max.z - corner_z, 0.185F, 0.015F);
}

TEST_F(Sedan, EachPartIsNamedForWhereItIsAndHangsFromWhatCarriesIt) {
    std::map<std::string, std::string> parents{{"body", "sedan"},        {"hood", "sedan"},
                                               {"trunk", "sedan"},       {"bumper_front", "sedan"},
                                               {"bumper_rear", "sedan"}, {"glass_windshield", "sedan"},
                                               {"glass_back", "sedan"},  {"taillight_center", "trunk"}};
    for (const std::string side : {"_left", "_right"}) {
        for (const char* name : {"door_front", "door_rear", "headlight", "taillight", "wheel_front", "wheel_rear"}) {
            parents[name + side] = "sedan";
        }
        parents["mirror" + side] = parents["glass_front" + side] = "door_front" + side;
        parents["glass_rear" + side] = "door_rear" + side;
    }
    for (const auto& [name, parent] : parents) {
        SCOPED_TRACE(name);
        EXPECT_EQ(model.nodes.at(node(name).parent).name, parent);
        const Bounds bounds = bounds_of(name);
        ASSERT_FALSE(bounds.empty());
        EXPECT_EQ(bounds.min.x > 0.0F, name.ends_with("_left"));
        EXPECT_EQ(bounds.max.x < 0.0F, name.ends_with("_right"));
        if (name.find("_front") != std::string::npos || name.find("_rear") != std::string::npos) {
            EXPECT_EQ(bounds.center().z > 0.0F, name.find("_front") != std::string::npos);
        }
    }
}

TEST_F(Sedan, PivotsAreAtHubsAndHinges) {
    const auto pivot = [&](std::string_view name) { return Vec3{node(name).transform[3]}; };
    for (const char* wheel : {"wheel_front_left", "wheel_front_right", "wheel_rear_left", "wheel_rear_right"}) {
        EXPECT_LT(glm::distance(pivot(wheel), bounds_of(wheel).center()), 0.002F) << wheel;
    }
    for (const char* door : {"door_front_left", "door_front_right", "door_rear_left", "door_rear_right"}) {
        EXPECT_NEAR(pivot(door).z, bounds_of(door).max.z, 0.04F) << door;
    }
    EXPECT_NEAR(pivot("hood").z, bounds_of("hood").min.z, 0.1F);
    EXPECT_NEAR(pivot("trunk").z, bounds_of("trunk").max.z, 0.1F);
}

TEST_F(Sedan, OnlyLampsGlowAndOnlyPanesAreClear) {
    for (const Mesh& mesh : model.meshes) {
        const Material& material = model.materials[mesh.material];
        EXPECT_EQ(material.transmission > 0.0F, is_under(mesh, "glass")) << mesh.name;
        if (material.emissive != Vec3{0.0F} || material.name.find("light") != std::string::npos) {
            EXPECT_TRUE(is_under(mesh, "headlight") || is_under(mesh, "taillight")) << mesh.name;
        }
    }
}

TEST_F(Sedan, PaintworkAndPairedPartsAreMirrorImages) {
    std::vector<Vec3> points;
    for (const Mesh& mesh : model.meshes) {
        if (model.materials[mesh.material].name == "paint" ||
            !(is_under(mesh, "body") || is_under(mesh, "bumper") || is_under(mesh, "trunk"))) {
            points.insert(points.end(), mesh.positions.begin(), mesh.positions.end());
        }
    }
    ASSERT_GT(points.size(), 10'000U);
    constexpr float tolerance = 1e-5F;
    const auto length_of = [](const Vec3& point) { return point.z; };
    std::ranges::sort(points, {}, length_of);
    const auto unmatched = std::ranges::count_if(points, [&](const Vec3& point) {
        const Vec3 twin{-point.x, point.y, point.z};
        return std::none_of(std::ranges::lower_bound(points, point.z - tolerance, {}, length_of),
                            std::ranges::upper_bound(points, point.z + tolerance, {}, length_of),
                            [&](const Vec3& other) { return glm::distance(other, twin) < tolerance; });
    });
    EXPECT_EQ(unmatched, 0);
}

TEST_F(Sedan, EveryTriangleHasAreaAndNormalsOnItsFront) {
    for (const Mesh& mesh : model.meshes) {
        ASSERT_EQ(mesh.normals.size(), mesh.positions.size()) << mesh.name;
        EXPECT_TRUE(std::ranges::all_of(mesh.normals, [](const Vec3& n) {
            return std::abs(glm::length(n) - 1.0F) < 1e-3F;
        })) << mesh.name;
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            const auto [a, b, c] = triangle_at(mesh.positions, mesh, i);
            const auto [na, nb, nc] = triangle_at(mesh.normals, mesh, i);
            const Vec3 facing = glm::cross(b - a, c - a);
            EXPECT_TRUE(glm::length(facing) > 1e-9F && glm::dot(facing, na + nb + nc) > 0.0F)
                << mesh.name << " at " << a.x << ' ' << a.y << ' ' << a.z << ", area " << glm::length(facing) / 2.0F;
        }
    }
}

TEST_F(Sedan, IsMeshedFinelyEnoughToDent) {
    std::vector<float> paint_edges;
    for (const Mesh& mesh : model.meshes) {
        const bool painted = model.materials[mesh.material].name == "paint";
        float in_crumple_zones = 0.0F;
        float in_cabin = 0.0F;
        for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
            const Vec3& a = mesh.positions[mesh.indices[i]];
            const Vec3& b = mesh.positions[mesh.indices[i - i % 3 + (i + 1) % 3]];
            const float z = (a.z + b.z) / 2.0F;
            float& longest = painted || z > 1.05F || z < -1.42F ? in_crumple_zones : in_cabin;
            longest = std::max(longest, glm::distance(a, b));
            if (painted) {
                paint_edges.push_back(glm::distance(a, b));
            }
        }
        if (!is_under(mesh, "wheel")) {
            EXPECT_LT(in_crumple_zones, 0.08F) << mesh.name;
            EXPECT_LT(in_cabin, 0.12F) << mesh.name;
        }
    }
    ASSERT_FALSE(paint_edges.empty());
    std::ranges::sort(paint_edges);
    EXPECT_LT(paint_edges[paint_edges.size() / 2], 0.052F);
}

TEST_F(Sedan, NoRayGetsInsideWithoutMeetingIt) {
    for (const Vec3& direction : directions(16)) {
        int aimed = 0;
        for (const Ray& ray : cast_rays(model, direction, 0.008F)) {
            if (const auto inside = entry_into(core, ray)) {
                ++aimed;
                const Vec3 at = ray.origin + direction * *inside;
                ASSERT_TRUE(!ray.hits.empty() && ray.hits[0].distance < *inside) << at.x << ' ' << at.y << ' ' << at.z;
            }
        }
        EXPECT_GT(aimed, 5000);
    }
}

TEST_F(Sedan, TheCabinIsSeenOnlyThroughGlass) {
    for (const Vec3& direction : directions(16)) {
        for (const Ray& ray : cast_rays(model, direction, 0.015F)) {
            if (!ray.hits.empty()) {
                const Vec3 at = ray.origin + direction * ray.hits[0].distance;
                EXPECT_FALSE(material_of(ray.hits[0].mesh).starts_with("interior"))
                    << "at " << at.x << ' ' << at.y << ' ' << at.z;
            }
        }
    }
}

TEST_F(Sedan, AMissingPartShowsAnInsideAndNotAHollowShell) {
    for (const char* part : {"door_front_left", "door_rear_right", "hood", "trunk", "bumper_front", "bumper_rear"}) {
        std::vector<bool> missing;
        missing.reserve(model.meshes.size());
        for (const Mesh& mesh : model.meshes) {
            missing.push_back(is_under(mesh, part));
        }
        int through_gap = 0;
        int daylight = 0;
        int back_of_paint = 0;
        for (const Vec3& direction : directions(16)) {
            for (const Ray& ray : cast_rays(model, direction, 0.025F)) {
                if (ray.hits.empty() || !missing[ray.hits[0].mesh] || !entry_into(core, ray)) {
                    continue;
                }
                ++through_gap;
                const auto seen = std::ranges::find_if(ray.hits, [&](const RayHit& hit) { return !missing[hit.mesh]; });
                if (seen == ray.hits.end()) {
                    ++daylight;
                } else if (seen->from_behind && material_of(seen->mesh) == "paint") {
                    ++back_of_paint;
                }
            }
        }
        EXPECT_GT(through_gap, 1000) << part;
        EXPECT_EQ(daylight, 0) << part;
        EXPECT_LT(back_of_paint, through_gap / 100) << part;
    }
}

TEST_F(Sedan, LiningsStayUnderTheSkinInACrash) {
    std::erase_if(model.meshes, [&](const Mesh& mesh) { return is_under(mesh, "wheel") || is_under(mesh, "mirror"); });
    std::vector<SurfaceMesh> surface;
    surface.reserve(model.meshes.size());
    for (const Mesh& mesh : model.meshes) {
        surface.push_back({mesh.positions, mesh.indices});
    }
    const auto rig = Rig::create({}, surface);
    ASSERT_TRUE(rig) << rig.error().message;
    const std::map<std::string, Impact> crashes{
        {"wall", {{0.0F, 0.6F, 2.35F}, {0, 0, -1}, 200e3F, Striker::wall()}},
        {"rear", {{0.0F, 0.6F, -2.35F}, {0, 0, 1}, 100e3F, Striker::wall()}},
        {"roof", {{0.0F, 1.44F, 0.0F}, {0, -1, 0}, 33e3F, Striker::wall()}},
        {"pole", {{0.9F, 0.6F, 0.3F}, {-1, 0, 0}, 65e3F, Striker::cylinder({0, 1, 0}, 0.127F)}}};
    for (const auto& [name, impact] : crashes) {
        World world;
        const BodyId car = *world.add_body(*rig);
        world.dent(car, impact);
        ASSERT_GT(glm::distance(world.deform_point(car, impact.point), impact.point), 0.1F) << name;
        Model wreck = model;
        for (Mesh& mesh : wreck.meshes) {
            world.deform(car, mesh.positions);
        }
        int seen = 0;
        int linings = 0;
        for (const Ray& ray : cast_rays(wreck, glm::normalize(impact.direction + Vec3{-0.1F, -0.3F, 0.1F}), 0.008F)) {
            if (!ray.hits.empty()) {
                const std::string& material = material_of(ray.hits[0].mesh);
                ++seen;
                linings += material == "primer" || material.starts_with("interior") ? 1 : 0;
            }
        }
        EXPECT_LT(linings, seen / 500) << name;
    }
}

TEST(MakeSedan, WritesAFileThatPassesTheValidator) {
    SKIP_WITHOUT_GLTF_VALIDATOR();
    EXPECT_EQ(gltf_errors(SEDAN_FILE), std::vector<std::string>{});
}

TEST(MakeSedan, WritesTheSameBytesEveryTime) {
    const ScratchFolder folder;
    const std::filesystem::path path = folder.path() / "sedan.glb";
    const std::string command = "\"" MAKE_SEDAN "\" \"" + path.string() + '"';
    ASSERT_EQ(std::system(command.c_str()), 0); // NOLINT(bugprone-command-processor)
    const auto first = read_file(SEDAN_FILE);
    const auto second = read_file(path);
    ASSERT_TRUE(first && second);
    EXPECT_TRUE(*first == *second);
}

} // namespace
} // namespace crushform::test
