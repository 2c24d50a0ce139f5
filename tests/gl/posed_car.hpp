#pragma once

#include "gl/pixels.hpp"
#include "pictures/posing.hpp"

#include <crushform/rig_file.hpp>

#include <algorithm>

namespace crushform::test {

/// A car that stands still in a studio, to be marked and looked at.
struct PosedCar {
    explicit PosedCar(const std::filesystem::path& file = SEDAN_FILE) : vehicle(must(load_vehicle(file))) {}

    void console(std::string_view line) { must(studio.renderer().execute(world, line)); }

    /// An orthographic picture of the car alone, `height_m` across, from the direction of `from`.
    Image look(const Vec3& target, const Vec3& from, float height_m) {
        const gl::View view{.camera = {.position = target + 6.0F * from,
                                       .target = target,
                                       .field_of_view_rad = 0,
                                       .height_m = height_m},
                            .width = 96,
                            .height = 96,
                            .backdrop = false};
        return must(studio.draw_frame({.cars = {{.vehicle = &vehicle, .body = body}}, .view = view}));
    }
    Image look_at_door() { return look(door, left, 0.3F); }
    Image look_at_all() { return look({0.0F, 0.7F, 0.0F}, {0.8F, 0.3F, 0.5F}, 4.2F); }

    /// Something slides over all of the body within a box, without denting it.
    void scrape(const Bounds& touched, const Vec3& slide_mps) {
        DamageControls controls;
        controls.dents = controls.parts = controls.glass = false;
        world.set_controls(body, controls);
        const float work_j = 300.0F * glm::dot(touched.size(), touched.size());
        for (int step = 0; step < 12; ++step) {
            const Contact contact{7, {}, {touched.center(), -left}, work_j, glm::length(slide_mps), slide_mps, touched};
            world.report_contacts(body, {&contact, 1});
            world.step(0.05F);
        }
        world.set_controls(body, {});
    }
    void scrape_door(const Vec3& slide_mps = {0, 0, 10}) { scrape({door - 0.3F, door + 0.3F}, slide_mps); }

    /// Call it before the first picture. `is_kept` takes a mesh and its role.
    template <typename Test>
    void draw_only(Test is_kept) {
        for (std::size_t mesh = 0; mesh < vehicle.roles.size(); ++mesh) {
            if (!is_kept(vehicle.model.meshes[mesh], vehicle.roles[mesh])) {
                vehicle.model.meshes[mesh].indices.clear();
            }
        }
    }

    static constexpr Vec3 left{1, 0, 0};
    static constexpr Vec3 door{0.88F, 0.58F, 0.3F};
    Vehicle vehicle;
    const RigDef& def = vehicle.rig->def();
    World world;
    BodyId body = must(world.add_body(vehicle.rig));
    pictures::Studio studio = must(pictures::Studio::create(world));
};

/// Of the whole picture, from 0 to 255.
inline Vec4 mean_color(const Image& image) {
    Vec4 sum{0.0F};
    for (std::size_t at = 0; at < image.rgba.size(); at += 4) {
        sum += Vec4{image.rgba[at], image.rgba[at + 1], image.rgba[at + 2], image.rgba[at + 3]};
    }
    return sum / static_cast<float>(image.width * image.height);
}

} // namespace crushform::test
