#include "sandbox/play.hpp"

#include "net/clock.hpp"
#include "pictures/posing.hpp"
#include "sandbox/attachments.hpp"
#include "sandbox/window.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <SDL.h>
#include <imgui_impl_sdl2.h>

namespace crushform::sandbox {
namespace {

class Sandbox final : public Game {
public:
    Sandbox(Window& window, gl::Renderer renderer, const Settings& settings, Sources sources)
        : window_(window), renderer_(std::move(renderer)), stage_(settings), sources_(std::move(sources)) {}

    scenes::Stage& stage() override { return stage_; }
    gl::Renderer& renderer() override { return renderer_; }
    std::span<const ShownCar> cars() const override { return {&player_, 1}; }
    const ShownCar& player() const override { return player_; }
    const Sources& sources() const override { return sources_; }
    const gl::Camera& camera() const override { return camera_; }
    float time_scale() const override { return 1.0F; }
    const Timings& timings() const override { return timings_; }
    Network network() const override { return {}; }
    void say(std::string message, Tone /*tone*/) override { message_ = std::move(message); }

    Mat4 view_projection() const override {
        const Vec2 size{window_.size()};
        return glm::perspective(camera_.field_of_view_rad, size.x / size.y, 0.1F, 500.0F) *
               glm::lookAt(camera_.position, camera_.target, camera_.up);
    }

    Status swap_vehicle(Vehicle vehicle, const std::filesystem::path& file) override {
        const auto saved = player_.car != nullptr ? world().save(player_.body) : std::vector<std::byte>{};
        const auto car =
            player_.car != nullptr ? stage_.replace_car(*player_.car, vehicle.rig) : stage_.add_car(vehicle.rig);
        const auto model = renderer_.add_model(vehicle.model);
        if (!car || !model) {
            return car ? model.error() : car.error();
        }
        renderer_.remove_model(std::exchange(model_, *model));
        vehicle_ = std::move(vehicle);
        player_ = {&vehicle_, *car, (*car)->body(), (*car)->pose()};
        std::ignore = world().load(player_.body, saved);
        sources_.car = file;
        return {};
    }

    Status run() {
        Attachments attachments{*this};
        const net::Clock clock;
        for (double last_s = 0.0;;) {
            for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
                ImGui_ImplSDL2_ProcessEvent(&event);
                if (event.type == SDL_QUIT) {
                    return {};
                }
            }
            const double now_s = clock.now_s();
            timings_.frame_s = static_cast<float>(now_s - std::exchange(last_s, now_s));
            stage_.step(step_s);
            attachments.after_step(world().events());
            player_.pose = player_.car->pose();
            attachments.each_frame(timings_.frame_s);
            if (Status drawn = draw(); !drawn) {
                return drawn;
            }
            window_.begin_interface();
            ImGui::TextUnformatted(message_.c_str());
            attachments.draw();
            window_.end_interface();
            window_.show();
        }
    }

private:
    Status draw() {
        if (const Status updated = renderer_.update(world()); !updated) {
            say(updated.error().message, Tone::error);
        }
        const pictures::Car car{&vehicle_, player_.body, player_.pose, pictures::Wheels::in_world,
                                pictures::Debris::in_world};
        const Status set = renderer_.set_scene({{{model_, player_.pose, pictures::pose_meshes(world(), car)}}});
        return set ? renderer_.draw({camera_, window_.size().x, window_.size().y, 1}) : set;
    }

    Window& window_;
    gl::Renderer renderer_;
    scenes::Stage stage_;
    Sources sources_;
    Vehicle vehicle_;
    gl::ModelId model_;
    ShownCar player_;
    gl::Camera camera_;
    Timings timings_;
    std::string message_;
};

} // namespace

Status play(Vehicle vehicle, const Settings& settings, const PlayOptions& options) {
    const auto window = Window::open(options.width, options.height);
    if (!window) {
        return window.error();
    }
    auto renderer = gl::Renderer::create();
    if (!renderer) {
        return renderer.error();
    }
    Sandbox sandbox{**window, *std::move(renderer), settings, options.sources};
    const Status swapped = sandbox.swap_vehicle(std::move(vehicle), options.sources.car);
    return swapped ? sandbox.run() : swapped;
}

} // namespace crushform::sandbox
