#pragma once

#include "sandbox/game.hpp"
#include "support/scratch_folder.hpp"

#include <crushform/rig_file.hpp>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace crushform::test {

/// One car on a real stage with no window, in a working folder of its own.
class TestGame final : public sandbox::Game {
public:
    /// The folder holds the sedan as `car.glb`, and `car.toml` and `game.toml` with these texts.
    explicit TestGame(const std::string& car_file, const std::string& rig_text = {}, const std::string& settings = {}) {
        std::filesystem::current_path(folder.path());
        std::filesystem::create_symlink(SEDAN_FILE, "car.glb");
        folder.write("car.toml", rig_text);
        folder.write("game.toml", settings);
        // Subdividing takes most of the time of rigging.
        sources_ = {.overrides = {.max_edge_m = 0.0F}, .settings = "game.toml"};
        if (!swap_vehicle(*load_vehicle(car_file, sources_.overrides), car_file)) {
            throw std::runtime_error{"the car cannot be driven"};
        }
    }
    ~TestGame() override {
        std::error_code ignored;
        std::filesystem::current_path(former_folder_, ignored);
    }

    scenes::Stage& stage() override { return stage_; }
    gl::Renderer& renderer() override {
        if (!renderer_) {
            context_ = *gl::HeadlessContext::create();
            renderer_ = *gl::Renderer::create();
        }
        return *renderer_;
    }
    [[nodiscard]] std::span<const sandbox::ShownCar> cars() const override { return {&player_, 1}; }
    [[nodiscard]] const sandbox::ShownCar& player() const override { return player_; }
    [[nodiscard]] const sandbox::Sources& sources() const override { return sources_; }
    [[nodiscard]] const gl::Camera& camera() const override { return camera_; }
    [[nodiscard]] Mat4 view_projection() const override {
        return glm::perspective(1.0F, 1.8F, 0.1F, 100.0F) * glm::lookAt(camera_.position, camera_.target, camera_.up);
    }
    void set_covered(float /*share*/) override {}
    [[nodiscard]] float time_scale() const override { return 1.0F; }
    [[nodiscard]] const sandbox::Timings& timings() const override { return timings_; }
    [[nodiscard]] sandbox::Network network() const override { return {role}; }
    void say(std::string message, sandbox::Tone tone) override {
        (tone == sandbox::Tone::error ? error : note) = std::move(message);
    }

    Status swap_vehicle(Vehicle vehicle, const std::filesystem::path& file) override {
        const auto car =
            player_.car != nullptr ? stage_.replace_car(*player_.car, vehicle.rig) : stage_.add_car(vehicle.rig);
        if (!car) {
            return car.error();
        }
        vehicle_ = std::move(vehicle);
        player_ = {&vehicle_, *car, (*car)->body(), (*car)->pose()};
        sources_.car = file;
        return {};
    }

    [[nodiscard]] const RigDef& def() const { return vehicle_.rig->def(); }

    ScratchFolder folder;
    /// The latest of each.
    std::string note;
    sandbox::Network::Role role = sandbox::Network::Role::alone;
    std::string error;

private:
    std::filesystem::path former_folder_ = std::filesystem::current_path();
    std::optional<gl::HeadlessContext> context_;
    std::optional<gl::Renderer> renderer_;
    scenes::Stage stage_;
    sandbox::Sources sources_;
    Vehicle vehicle_;
    sandbox::ShownCar player_;
    gl::Camera camera_;
    sandbox::Timings timings_{.frame_s = step_s};
};

} // namespace crushform::test
