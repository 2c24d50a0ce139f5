#pragma once

#include "sandbox/game.hpp"
#include "scenes/handling.hpp"

namespace crushform::sandbox {

/// A camera that chases the car, or orbits it. While it chases, a drag or a crash that stops the car turns it aside
/// until the car drives on.
class Cameras {
public:
    [[nodiscard]] const gl::Camera& camera() const { return camera_; }
    [[nodiscard]] bool is_orbiting() const { return mode_ == Mode::orbit; }

    void toggle();
    /// Goes straight to its place in the next frame, as after the car has been moved.
    void cut();
    void turn(const Vec2& turn_rad, float zoom);
    /// As the command of that name.
    void orbit(const ShownCar& car, const Vec3& place);
    /// Of the player's car.
    void note_dent(const DentEvent& dent);

    void follow(const scenes::Stage& stage, const ShownCar& car, const scenes::Controls& controls, float dt_s);

private:
    enum class Mode { chase, glance, orbit };

    /// The way from the car to the camera, around +Y from +Z and up, and how far it is in the car's own sizes.
    struct Place {
        float yaw_rad = 0.0F;
        float pitch_rad = 0.0F;
        float sizes = 1.0F;
    };

    void look_at_damage(const scenes::Stage& stage, const ShownCar& car);

    Mode mode_ = Mode::chase;
    Place place_;
    Place wanted_;
    /// The share of the chase's own distance that the wheel has chosen.
    float nearness_ = 1.0F;
    bool is_cut_ = true;
    /// How far the target is from the middle of the car, in its space.
    Vec3 aside_{0.0F};
    Vec3 wanted_aside_{0.0F};
    float height_m_ = 0.0F;
    /// The latest crash: its energy, its points weighted by that, and how long the car has stood still since.
    float crash_j_ = 0.0F;
    Vec3 crash_points_{0.0F};
    float still_s_ = 0.0F;
    float shake_m_ = 0.0F;
    float shaken_s_ = 0.0F;
    gl::Camera camera_;
};

} // namespace crushform::sandbox
