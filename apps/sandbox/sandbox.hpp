#pragma once

#include "sandbox/cameras.hpp"
#include "sandbox/command.hpp"
#include "sandbox/session.hpp"
#include "sandbox/view/display.hpp"

#include <deque>
#include <future>

namespace crushform::sandbox {

struct Message {
    std::string text;
    Tone tone = Tone::note;
    float left_s = 0.0F;
};

/// The game itself: its cars, its cameras and what each command does. It needs an OpenGL context, but no window.
class Sandbox final : public Game {
public:
    /// The session must have a seat.
    static Result<std::unique_ptr<Sandbox>> start(std::unique_ptr<Session> session,
                                                  std::shared_ptr<const DetailedVehicle> vehicle, Sources sources,
                                                  const QualityChoice& quality);

    scenes::Stage& stage() override { return session_->stage(); }
    gl::Renderer& renderer() override { return display_.renderer(); }
    [[nodiscard]] std::span<const ShownCar> cars() const override { return cars_; }
    [[nodiscard]] const ShownCar& player() const override { return cars_[seat_]; }
    [[nodiscard]] const Sources& sources() const override { return sources_; }
    Status swap_vehicle(Vehicle vehicle, const std::filesystem::path& file) override;
    [[nodiscard]] const gl::Camera& camera() const override { return cameras.camera(); }
    [[nodiscard]] Mat4 view_projection() const override { return gl::viewpoint_of(view_).world_to_clip; }
    void set_covered(float share) override { covered_ = share; }
    [[nodiscard]] float covered() const { return covered_; }
    [[nodiscard]] float time_scale() const override { return is_paused_ ? 0.0F : is_slow_ ? 0.2F : 1.0F; }
    [[nodiscard]] const Timings& timings() const override { return latest_timings; }
    [[nodiscard]] Network network() const override { return session_->network(); }
    void say(std::string message, Tone tone = Tone::note) override;

    /// It ignores those that concern the window or a script. A car is read on another thread.
    void run(const Command& command);
    /// Swaps in a car that has been read, if there is one. It returns why that car was refused.
    Status take_new_car(bool waits);

    Status step(const scenes::Controls& controls);
    /// Poses the cars `share` of the way through the latest step, and moves the camera, for a window of that size.
    void arrange(float share, float real_dt_s, glm::ivec2 size);
    Status draw();

    [[nodiscard]] Session& session() const { return *session_; }
    [[nodiscard]] const std::deque<Message>& messages() const { return messages_; }
    /// The one that `reset` goes back to.
    [[nodiscard]] std::size_t station() const { return station_; }
    [[nodiscard]] bool is_reading_car() const { return new_car_.valid(); }
    [[nodiscard]] double time_s() const { return static_cast<double>(steps_) * step_s; }

    Cameras cameras;
    QualityChoice quality;
    Timings latest_timings;

private:
    using SharedVehicle = std::shared_ptr<const DetailedVehicle>;

    Sandbox(std::unique_ptr<Session> session, gl::Renderer renderer, Sources sources, const QualityChoice& choice);

    Status notice_cars();
    Status swap_in(SharedVehicle vehicle, const std::filesystem::path& file);
    void read_car(const std::filesystem::path& file);
    void go_to(std::size_t station);
    void dent(const Vec2& place, float energy_j);
    bool is_alone(std::string_view otherwise);

    std::unique_ptr<Session> session_;
    Display display_;
    Sources sources_;
    /// Each of these has one entry for each of the stage's cars.
    std::vector<SharedVehicle> vehicles_;
    std::vector<ShownCar> cars_;
    std::vector<Pose> earlier_poses_;
    std::size_t seat_ = 0;
    const scenes::Stage* known_stage_ = nullptr;

    scenes::Pilot pilot_;
    scenes::Controls controls_;
    std::size_t station_ = 0;
    bool is_paused_ = false;
    bool is_slow_ = false;
    std::int64_t steps_ = 0;
    float behind_s_ = 0.0F;
    float covered_ = 0.0F;
    gl::View view_;
    std::deque<Message> messages_;
    std::future<Result<SharedVehicle>> new_car_;
    std::filesystem::path new_car_file_;
};

} // namespace crushform::sandbox
