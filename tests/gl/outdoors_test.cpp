#include "gl/posed_car.hpp"

namespace crushform::test {
namespace {

/// The car on a white floor, from its left and a little above.
struct Outdoors : PosedCar {
    Image draw(gl::Instance instance, float scale = 1.0F, int supersampling = 1) {
        instance.model = model;
        instance.meshes = pictures::pose_meshes(world, {.vehicle = &vehicle, .body = body});
        must(renderer.update(world));
        must(renderer.set_scene({.instances = {instance, {.model = floor, .plain = true}}, .outdoors = true}));
        return must(renderer.render({.camera = {.position = {6.0F, 2.0F, 4.0F}, .target = {0.0F, 0.6F, 0.5F}},
                                     .width = 192,
                                     .height = 128,
                                     .supersampling = supersampling,
                                     .scale = scale}));
    }

    gl::Renderer& renderer = studio.renderer();
    gl::ModelId model = must(renderer.add_model(vehicle.model, {.ambient_occlusion = false}));
    gl::ModelId floor = must(
        renderer.add_model({.meshes = {{.positions = {{-9, 0, -9}, {-9, 0, 30}, {30, 0, -9}}, .indices = {0, 1, 2}}}}));
};

TEST(Daylight, PlainShadingShowsEveryKindOfDamage) {
    Outdoors car;
    const Image whole = car.draw({.plain = true});
    const auto pixels_changed = [&] {
        const int count = differences(car.draw({.plain = true}), whole, 20);
        car.world.repair(car.body);
        car.world.wash(car.body);
        EXPECT_EQ(differences(car.draw({.plain = true}), whole, 1), 0);
        return count;
    };
    car.world.dent(car.body, {{0.0F, 0.5F, 2.3F}, {0, 0, -1}, 1e5F, Striker::wall()});
    EXPECT_GT(pixels_changed(), 500);
    car.scrape_door();
    EXPECT_GT(pixels_changed(), 50);
    for (const DirtChannel channel : {DirtChannel::dust, DirtChannel::mud, DirtChannel::snow, DirtChannel::wet}) {
        car.world.fill_dirt(car.body, channel, 1.0F);
        EXPECT_GT(pixels_changed(), 1000) << static_cast<int>(channel);
    }
    for (int pane = 0; pane < std::ssize(car.def.panes); ++pane) {
        car.world.crack_pane(car.body, pane, {0.3F, 1.2F, 0.7F}, 0.8F);
    }
    EXPECT_GT(pixels_changed(), 20);
}

TEST(Daylight, PaintIsChangedInEitherShadingAndASmallerScaleKeepsThePicture) {
    Outdoors car;
    for (const bool plain : {true, false}) {
        const Vec4 red = mean_color(car.draw({.plain = plain}));
        const Vec4 blue = mean_color(car.draw({.paint = Vec3{0.0F, 0.05F, 0.6F}, .plain = plain}));
        EXPECT_GT(red.r, blue.r + 10);
        EXPECT_GT(blue.b, red.b + 10);
        EXPECT_EQ(red.a, 255);
    }
    EXPECT_LT(glm::distance(mean_color(car.draw({.plain = true}, 0.5F, 2)), mean_color(car.draw({.plain = true}))), 5);
}

} // namespace
} // namespace crushform::test
