#pragma once

#include <crushform/rig_file.hpp>

#include "scenes/run.hpp"

#include <gtest/gtest.h>

#include <glm/ext/quaternion_trigonometric.hpp>

#include <algorithm>

namespace crushform::test {

inline const Vehicle& sedan() {
    static const Vehicle vehicle = *load_vehicle(CRUSHFORM_SEDAN);
    return vehicle;
}

inline scenes::Run start(const scenes::RunOptions& options, const Settings& settings = {}) {
    return *scenes::Run::start(sedan().rig, options, settings);
}

inline scenes::Run play(const scenes::RunOptions& options, const Settings& settings = {}) {
    scenes::Run run = start(options, settings);
    run.finish();
    return run;
}

/// The farthest that dents have moved any vertex of the body whose rest position is in `region`.
inline float crush_m(const World& world, BodyId body, const Bounds& region = {Vec3{-99.0F}, Vec3{99.0F}},
                     const Vehicle& vehicle = sedan()) {
    float deepest_m = 0.0F;
    for (std::size_t i = 0; i < vehicle.model.meshes.size(); ++i) {
        const std::vector<Vec3>& rest = vehicle.model.meshes[i].positions;
        std::vector<Vec3> dented = rest;
        world.deform(body, dented);
        for (std::size_t v = 0; v < rest.size() && vehicle.roles[i].wheel < 0; ++v) {
            if (dented[v] != rest[v] && glm::clamp(rest[v], region.min, region.max) == rest[v]) {
                deepest_m = std::max(deepest_m, glm::distance(rest[v], dented[v]));
            }
        }
    }
    return deepest_m;
}

inline float crush_m(const scenes::Run& run, std::size_t car = 0) {
    return crush_m(run.world(), run.car(car).body());
}

/// Steps for a while, and returns how many hits dented the car.
inline int dents_over(scenes::Stage& stage, const scenes::Car& car, float seconds, float hz = 60) {
    int dents = 0;
    for (int step = 0; step < static_cast<int>(seconds * hz); ++step) {
        stage.step(1 / hz);
        dents += static_cast<int>(std::ranges::count(stage.world().events().dents, car.body(), &DentEvent::body));
    }
    return dents;
}

inline Quat yaw(float degrees) {
    return glm::angleAxis(glm::radians(degrees), Vec3{0, 1, 0});
}

/// A wall across the road, whose face is this far ahead of the nose of a sedan at the origin.
inline scenes::Obstacle wall_ahead(float gap_m, float thickness_m = 1.0F) {
    return {.pose = {{0, 3, sedan().rig->bounds().max.z + gap_m + thickness_m / 2}},
            .half_extents = {8, 3, thickness_m / 2}};
}

inline Settings settings_with(std::string_view key, const SettingValue& value) {
    Settings settings;
    EXPECT_TRUE(settings.set(key, value));
    return settings;
}

inline testing::AssertionResult is_between(float value, float least, float most) {
    return testing::AssertionResult{value >= least && value <= most} << value << " against " << least << " to " << most;
}

} // namespace crushform::test
