#include "gl/pixels.hpp"
#include "pictures/posing.hpp"
#include "pictures/views.hpp"
#include "support/block_car.hpp"

#include <crushform/rig_file.hpp>

#include <algorithm>
#include <functional>

namespace crushform::test {
namespace {

/// The sedan, standing still.
class Breakage : public testing::Test {
protected:
    /// The one on the left, and of those the foremost.
    template <typename Def, typename Kind>
    static int find(const std::vector<Def>& defs, Kind kind) {
        const auto rank = [&](const Def& item) {
            return item.kind == kind ? 10 * item.bounds.center().x + 3 * item.bounds.center().z : -1e9F;
        };
        return static_cast<int>(std::ranges::max_element(defs, {}, rank) - defs.begin());
    }

    /// An orthographic picture of the car alone, `height_m` across, from the direction of `from`.
    Image look(const Vec3& target, const Vec3& from, float height_m,
               pictures::Debris debris = pictures::Debris::hidden) {
        const gl::View view{.camera = {.position = target + 6.0F * from,
                                       .target = target,
                                       .up = from.y > 0.9F ? Vec3{0, 0, 1} : Vec3{0, 1, 0},
                                       .field_of_view_rad = 0,
                                       .height_m = height_m},
                            .width = 100,
                            .height = 100,
                            .backdrop = false};
        return must(studio.draw_frame(
            {.cars = {{.vehicle = &vehicle, .body = body, .pose = pose, .debris = debris}}, .view = view}));
    }

    /// Call it before the first picture.
    void draw_only(const std::function<bool(const MeshRole&)>& is_kept) {
        for (std::size_t mesh = 0; mesh < vehicle.roles.size(); ++mesh) {
            if (!is_kept(vehicle.roles[mesh])) {
                vehicle.model.meshes[mesh].indices.clear();
            }
        }
    }

    void wait(float seconds) {
        for (int step = 0; static_cast<float>(step) < 60 * seconds; ++step) {
            world.step(1.0F / 60);
        }
    }

    static constexpr Vec3 left{1, 0, 0};
    static constexpr Vec3 above{0, 1, 0};
    Vehicle vehicle = must(load_vehicle(SEDAN_FILE));
    const RigDef& def = vehicle.rig->def();
    World world;
    BodyId body = must(world.add_body(vehicle.rig));
    Pose pose;
    pictures::Studio studio = must(pictures::Studio::create(world));
    int door = find(def.parts, PartKind::door);
    Vec3 door_middle = def.parts[door].bounds.center();
};

int count_pixels(const Image& image, bool (*is_counted)(const glm::ivec4&)) {
    int count = 0;
    for (std::size_t at = 0; at < image.rgba.size(); at += 4) {
        count += is_counted({image.rgba[at], image.rgba[at + 1], image.rgba[at + 2], image.rgba[at + 3]}) ? 1 : 0;
    }
    return count;
}

bool is_drawn(const glm::ivec4& color) {
    return color.a > 100;
}
bool is_paint(const glm::ivec4& color) {
    return color.r > 2 * color.g + 20;
}
bool is_bright(const glm::ivec4& color) {
    return color.g > 200;
}

TEST_F(Breakage, AnOpenDoorSticksOutAndTakesItsPaneAlong) {
    const Vec3 beside{1.7F, 0.7F, door_middle.z};
    EXPECT_EQ(count_pixels(look(beside, above, 1.0F), is_drawn), 0);
    world.open_part(body, door);
    wait(1.0F);
    EXPECT_GT(count_pixels(look(beside, above, 1.0F), is_drawn), 300);

    const auto states = pictures::pose_meshes(world, {.vehicle = &vehicle, .body = body});
    int panes = 0;
    for (std::size_t mesh = 0; mesh < states.size(); ++mesh) {
        if (const int pane = vehicle.roles[mesh].pane; pane >= 0) {
            const bool is_moved = states[mesh].motion != Mat4{1.0F};
            EXPECT_EQ(is_moved, def.panes[pane].part == door);
            panes += is_moved ? 1 : 0;
        }
    }
    EXPECT_GT(panes, 0);
}

TEST_F(Breakage, AFallenDoorStaysBehindWithTheDentsItFellWithAndThenSinks) {
    world.dent(body, pole_impact(crash_energy_j(15), door_middle.z));
    world.tear_off_part(body, door);
    wait(0.1F);
    world.report_fallen_motion(body, door, {});
    pose.position.z = 30.0F;
    const auto look_at_door = [&] { return look(door_middle, left, 1.6F, pictures::Debris::in_world); };
    const Image fallen = look_at_door();
    EXPECT_GT(count_pixels(fallen, is_paint), 1000);

    world.dent(body, pole_impact(crash_energy_j(50), door_middle.z));
    wait(0.1F);
    EXPECT_EQ(differences(look_at_door(), fallen, 2), 0);

    const auto& settings = world.settings().values().loose_parts;
    wait(settings.rest_s + settings.sink_s / 2 - 0.2F);
    EXPECT_EQ(pixel(fallen, 0.5F, 0.55F).a, 255);
    EXPECT_GT(differences(look_at_door(), fallen, 20), 1000);
    wait(settings.sink_s);
    EXPECT_EQ(count_pixels(look_at_door(), is_drawn), 0);
}

TEST_F(Breakage, APictureOfTheCarAloneLaysWhatItLostOnTheFloorBesideIt) {
    const Vec3 beside{2.1F, 0.0F, door_middle.z};
    const int pane = find(def.panes, PaneKind::side);
    world.crack_pane(body, pane, def.panes[pane].bounds.center(), 1.0F);
    EXPECT_GT(differences(look(beside, above, 2.0F, pictures::Debris::laid_out), look(beside, above, 2.0F), 20), 50);

    world.tear_off_part(body, door);
    wait(0.1F);
    world.report_fallen_motion(body, door, {.pose = {.position = {40, 0, 0}}});
    EXPECT_GT(count_pixels(look(beside, above, 2.0F, pictures::Debris::laid_out), is_paint), 1000);
    const auto from_ahead = [&](float height_m) {
        return count_pixels(look({1.7F, height_m, 0.0F}, {0, 0, 1}, 0.4F, pictures::Debris::laid_out), is_drawn);
    };
    EXPECT_GT(from_ahead(0.2F), 500);
    EXPECT_EQ(from_ahead(0.7F), 0);
    EXPECT_EQ(from_ahead(-0.22F), 0);
}

TEST_F(Breakage, AShatteredSidePaneIsGoneAndAShatteredWindshieldStaysIn) {
    const int windshield = find(def.panes, PaneKind::windshield);
    const int side = find(def.panes, PaneKind::side);
    draw_only([&](const MeshRole& role) { return role.pane == windshield || role.pane == side; });
    const auto cover = [&](int pane) {
        const Image image = look(def.panes[pane].bounds.center(), *def.panes[pane].normal, 0.15F);
        int sum = 0;
        for (std::size_t at = 3; at < image.rgba.size(); at += 4) {
            sum += image.rgba[at];
        }
        return sum / (image.width * image.height);
    };
    const int whole = cover(windshield);
    EXPECT_GT(cover(side), 10);
    for (const int pane : {windshield, side}) {
        world.crack_pane(body, pane, def.panes[pane].bounds.center(), 1.0F);
    }
    EXPECT_EQ(cover(side), 0);
    EXPECT_GT(cover(windshield), whole + 20);
}

TEST_F(Breakage, ABrokenLightGoesDarkUntilItIsRepaired) {
    const int light = find(def.lights, LightKind::head);
    draw_only([&](const MeshRole& role) { return role.light == light; });
    const auto look_at_light = [&] { return look(def.lights[light].bounds.center(), {0, 0, 1}, 0.4F); };
    const Image lit = look_at_light();
    world.break_light(body, light);
    EXPECT_GT(count_pixels(lit, is_bright), 4 * count_pixels(look_at_light(), is_bright) + 100);
    world.repair(body);
    EXPECT_EQ(differences(look_at_light(), lit), 0);
}

} // namespace
} // namespace crushform::test
