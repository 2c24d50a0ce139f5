#include "gl/posed_car.hpp"
#include "support/block_car.hpp"
#include "support/vehicles.hpp"

#include <glm/ext/quaternion_trigonometric.hpp>

namespace crushform::test {
namespace {

using enum DirtChannel;

/// The mean change of green from a pixel to the next, across and down.
Vec2 grain_of(const Image& image) {
    Vec2 sum{0.0F};
    const std::size_t row = 4 * static_cast<std::size_t>(image.width);
    for (std::size_t at = 1; at + row < image.rgba.size(); at += 4) {
        sum += Vec2{std::abs(image.rgba[at + 4] - image.rgba[at]), std::abs(image.rgba[at + row] - image.rgba[at])};
    }
    return sum / static_cast<float>(image.width * image.height);
}

TEST(Scratches, StreakAlongTheSlideUntilTheyAreRepaired) {
    PosedCar car;
    const Image whole = car.look_at_door();
    car.scrape_door({0, 0, 10});
    const Vec2 level = grain_of(car.look_at_door());
    EXPECT_GT(level.y, 3 * level.x);
    EXPECT_GT(level.y, 3 * grain_of(whole).y);
    car.world.repair(car.body);
    EXPECT_EQ(differences(car.look_at_door(), whole), 0);
    car.scrape_door({0, 10, 0});
    const Vec2 upright = grain_of(car.look_at_door());
    EXPECT_GT(upright.x, 2 * upright.y);
}

TEST(Dirt, EachChannelHasALookOfItsOwn) {
    PosedCar car;
    const Image clean = car.look_at_door();
    const auto with = [&](DirtChannel channel) {
        car.world.wash(car.body);
        car.world.fill_dirt(car.body, channel, 1.0F);
        return car.look_at_door();
    };
    const Vec4 dusty = mean_color(with(dust));
    const Vec4 muddy = mean_color(with(mud));
    EXPECT_GT(dusty.g, mean_color(clean).g + 30);
    EXPECT_GT(dusty.g, dusty.b + 10);
    EXPECT_GT(muddy.g, muddy.b + 5);
    EXPECT_LT(muddy.r, dusty.r - 30);
    EXPECT_GT(mean_color(with(snow)).b, 170);
    const Image soaked = with(wet);
    EXPECT_LT(mean_color(soaked).r, mean_color(clean).r - 5);
    EXPECT_GT(grain_of(soaked).x, 2 * grain_of(clean).x);
}

TEST(Dirt, ShowsOnGlassAndOnWheels) {
    for (const bool on_glass : {true, false}) {
        PosedCar car;
        car.draw_only([&](const Mesh&, const MeshRole& role) { return (on_glass ? role.pane : role.wheel) >= 0; });
        const Image clean = car.look_at_all();
        car.world.fill_dirt(car.body, snow, 1.0F);
        EXPECT_GT(differences(car.look_at_all(), clean, 60), 100) << on_glass;
    }
}

TEST(Dirt, StacksByZOrderOrByWhichCameLastAndWaterLiesOverBoth) {
    PosedCar car;
    const auto after = [&](std::initializer_list<DirtChannel> channels) {
        car.world.wash(car.body);
        for (const DirtChannel channel : channels) {
            car.world.fill_dirt(car.body, channel, 1.0F);
        }
        return car.look_at_all();
    };
    const Image snow_on_top = after({mud, snow});
    EXPECT_EQ(differences(after({snow, mud}), snow_on_top), 0);
    car.console("dirt.layer_order most_recent_on_top");
    EXPECT_EQ(differences(after({mud, snow}), snow_on_top), 0);
    const Image mud_on_top = after({snow, mud});
    EXPECT_GT(differences(mud_on_top, snow_on_top, 60), 1500);

    EXPECT_GT(differences(after({wet, snow, mud}), mud_on_top, 6), 1000);
    EXPECT_GT(differences(after({wet, mud, snow}), snow_on_top, 6), 1000);
    EXPECT_EQ(differences(after({wet, snow, mud}), after({snow, mud, wet})), 0);

    car.console("dirt.layer_order fixed");
    car.console("dirt.mud.z_order 9");
    EXPECT_EQ(differences(after({mud, snow}), mud_on_top), 0);
}

/// Cuts away all of a car but the middle of its cabin: the front seats, the console and the dashboard.
void keep_cabin(Model& model) {
    const Bounds cabin{{-0.6F, 0.3F, -0.5F}, {0.6F, 0.9F, 0.85F}};
    for (Mesh& mesh : model.meshes) {
        const auto is_within = [&](std::uint32_t index) {
            return glm::clamp(mesh.positions[index], cabin.min, cabin.max) == mesh.positions[index];
        };
        std::vector<std::uint32_t> kept;
        for (auto first = mesh.indices.begin(); first != mesh.indices.end(); first += 3) {
            if (std::all_of(first, first + 3, is_within)) {
                kept.insert(kept.end(), first, first + 3);
            }
        }
        mesh.indices = kept;
    }
}

void expect_clean_cabin(const std::filesystem::path& file) {
    PosedCar car{file};
    keep_cabin(car.vehicle.model);
    const auto look = [&] { return car.look({0.0F, 0.6F, 0.2F}, {0.6F, 0.6F, -0.5F}, 1.6F); };
    const Image clean = look();
    ASSERT_GT(mean_color(clean).a, 15) << "no seats were found";
    car.scrape(car.vehicle.rig->bounds(), {0, 0, 10});
    ASSERT_GT(car.world.scratches_at(car.body, {0.4F, 0.6F, 0.0F}), 0.3F);
    for (const DirtChannel channel : {dust, mud, snow, wet}) {
        car.world.fill_dirt(car.body, channel, 1.0F);
    }
    EXPECT_EQ(differences(look(), clean, 3), 0);
}

TEST(Dirt, SeatsAndDashboardStayCleanAndUnscratched) {
    expect_clean_cabin(SEDAN_FILE);
}

TEST(Dirt, SeatsAndDashboardOfADetailedCarStayCleanAndUnscratched) {
    SKIP_WITHOUT_VEHICLES();
    expect_clean_cabin(vehicles_folder() / "concept.glb");
}

TEST(Culling, ACulledBodyDrawsIntactOrCleanAndItsLookComesBack) {
    PosedCar car;
    const auto look_from = [&](float distance_m) {
        const Viewpoint viewpoint = gl::viewpoint_of({.camera = {.position = {distance_m, 1, 0}}});
        car.world.set_viewpoints({&viewpoint, 1});
        car.world.step(0.3F);
        return car.look_at_all();
    };
    car.console("dirt.mud.clear_per_s 0");
    const Image fresh = look_from(5);
    car.scrape_door();
    car.world.set_controls(car.body, {.parts = false, .glass = false});
    car.world.dent(car.body, pole_impact(crash_energy_j(12), 0.0F));
    const Image damaged = look_from(5);
    car.world.fill_dirt(car.body, mud, 0.4F);
    const Image muddy = look_from(5);
    ASSERT_GT(differences(damaged, fresh, 10), 50);
    ASSERT_GT(differences(muddy, damaged, 10), 500);

    car.console("Crushform.Dirt.CullDistance 2000");
    EXPECT_EQ(differences(look_from(50), damaged), 0);
    car.console("Crushform.Dents.CullDistance 8000");
    // The wheels' mounts still move with the dent.
    EXPECT_LT(differences(look_from(100), fresh, 10), differences(damaged, fresh, 10) / 10);
    EXPECT_EQ(differences(look_from(5), muddy), 0);
}

TEST(InstanceData, AnotherLayoutDrawsTheSamePicture) {
    PosedCar car;
    car.scrape_door();
    car.world.dent(car.body, wall_impact(crash_energy_j(30)));
    car.world.crack_pane(car.body, 0, car.def.panes[0].bounds.center());
    car.world.fill_dirt(car.body, mud, 0.4F);
    car.world.puncture(car.body, 0);
    car.world.step(2.0F);
    const Image usual = car.look_at_all();

    Settings moved;
    must(moved.apply(
        std::array{parse_assignment("atlas.deform_data_offset 17"), parse_assignment("atlas.glass_data_offset 1"),
                   parse_assignment("atlas.tire_data_offset 4"), parse_assignment("atlas.wheel_data_offset 1")}));
    must(car.world.set_settings(moved));
    EXPECT_EQ(differences(car.look_at_all(), usual, 1), 0);
    gl::Renderer& renderer = car.studio.renderer();
    EXPECT_EQ(must(renderer.execute(car.world, "crushform.rebakeoffsets")),
              "rebaked the offsets: deform 17, glass 1, tire 4, wheel 1");
    EXPECT_TRUE(is_refused(renderer.execute(car.world, "Crushform.RebakeOffset"), "Crushform.RebakeOffsets"));
    EXPECT_TRUE(is_refused(renderer.update_atlas({.wheel_data_offset = 31}, {}),
                           "the tire block (floats 0 to 31) overlaps the wheel block"));
}

/// The first wheel of the sedan, and where the vertex shader puts it.
struct Tires : testing::Test, PosedCar {
    /// In body space, with the hub turned by `roll_rad`.
    std::vector<Vec3> press(std::span<const TireContact> contacts, float weights, float roll_rad = 0.0F) {
        std::vector<WheelReport> reports(def.wheels.size());
        const Vec3 hub{wheel.center.x, world.wheel(body, 0).radius_m, wheel.center.z};
        reports[0] = {{hub, glm::angleAxis(roll_rad, left)}, contacts, weights * 9.81F * def.mass_kg / 4};
        world.report_wheels(body, reports);
        const auto states = pictures::pose_meshes(world, {&vehicle, body, {}, pictures::Wheels::in_world});
        std::vector<Vec3> drawn;
        for (int mesh = 0; mesh < std::ssize(states); ++mesh) {
            if (vehicle.roles[mesh].wheel != 0) {
                continue;
            }
            const auto moved = must(studio.renderer().read_positions(model, mesh, states[mesh]));
            for (std::size_t at = 0; at < moved.size(); ++at) {
                const Vec3 rest = vehicle.model.meshes[mesh].positions[at];
                const Vec3 rigid{states[mesh].motion * Vec4{rest, 1.0F}};
                if (glm::length((rest - wheel.center) * Vec3{0, 1, 1}) <= *wheel.rim_radius_m || rigid.y > hub.y) {
                    EXPECT_LT(glm::distance(moved[at], rigid), 1e-4F) << "the rim and the top must keep their shape";
                }
            }
            drawn.insert(drawn.end(), moved.begin(), moved.end());
        }
        return drawn;
    }

    static Bounds bounds_of(std::span<const Vec3> points, float below_m = 9.0F) {
        Bounds bounds;
        for (const Vec3& point : points) {
            if (point.y < below_m) {
                bounds.include(point);
            }
        }
        return bounds;
    }

    const WheelDef& wheel = def.wheels[0];
    gl::ModelId model = must(studio.renderer().add_model(vehicle.model, {.ambient_occlusion = false}));
    TireContact road{wheel.center * Vec3{1, 0, 1}};
};

TEST_F(Tires, FlattenAndBulgeOnTheRoadHoweverTheWheelIsTurned) {
    const float free_width_m = bounds_of(press({}, 0), 0.1F).size().x;
    for (const float roll_rad : {0.0F, 1.0F, 4.0F}) {
        const std::vector<Vec3> drawn = press({&road, 1}, 2, roll_rad);
        EXPECT_NEAR(bounds_of(drawn).min.y, 0.0F, 0.002F);
        EXPECT_GT(bounds_of(drawn, 0.004F).size().z, 0.15F);
        EXPECT_GT(bounds_of(drawn, 0.1F).size().x, free_width_m + 0.015F);
    }
}

TEST_F(Tires, WrapOverAKerb) {
    const Vec3 normal = glm::normalize(Vec3{0, 1, -1});
    const TireContact edge{wheel.center - normal * wheel.radius_m, normal, 0.02F};
    const std::vector<Vec3> drawn = press({&edge, 1}, 3.5F);
    const auto count = [&](auto is_counted) { return std::ranges::count_if(drawn, is_counted); };
    EXPECT_EQ(count([&](const Vec3& at) { return at.y < edge.point.y - 0.002F && at.z > edge.point.z + 0.002F; }), 0);
    // A flat stop would leave nothing beyond the plane of the contact.
    EXPECT_GT(count([&](const Vec3& at) { return glm::dot(at - edge.point, normal) < -0.01F; }), 4);
}

TEST_F(Tires, GoFlatWhenPunctured) {
    const std::vector<Vec3> full = press({&road, 1}, 1);
    world.puncture(body, 0);
    for (int step = 0; step < 30; ++step) {
        world.step(0.1F);
    }
    const std::vector<Vec3> flat = press({&road, 1}, 1);
    EXPECT_NEAR(bounds_of(flat).min.y, 0.0F, 0.003F);
    EXPECT_LT(bounds_of(flat).max.y, bounds_of(full).max.y - 0.04F);
    EXPECT_GT(bounds_of(flat).size().x, bounds_of(full).size().x + 0.02F);
}

} // namespace
} // namespace crushform::test
