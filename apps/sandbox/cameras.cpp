#include "sandbox/cameras.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace crushform::sandbox {
namespace {

constexpr float half_turn = std::numbers::pi_v<float>;
constexpr float degree = half_turn / 180;
/// A crash of this many joules for each kilogram, which is 20 km/h into a wall, is worth a look.
constexpr float notable_j_per_kg = 12.0F;

float yaw_of(const Vec3& way) {
    return std::atan2(way.x, way.z);
}

float heading_of(const ShownCar& car) {
    return yaw_of(car.pose.rotation * Vec3{0.0F, 0.0F, 1.0F});
}

Vec3 way_of(float yaw_rad, float pitch_rad) {
    return {std::sin(yaw_rad) * std::cos(pitch_rad), std::sin(pitch_rad), std::cos(yaw_rad) * std::cos(pitch_rad)};
}

float size_of(const ShownCar& car) {
    return glm::length(car.vehicle->rig->bounds().size() * Vec3{1.0F, 1.5F, 1.0F});
}

} // namespace

void Cameras::toggle() {
    mode_ = mode_ == Mode::orbit ? Mode::chase : Mode::orbit;
    wanted_ = {place_.yaw_rad - 2.3F, 0.3F, 1.15F};
    wanted_aside_ = Vec3{0.0F};
}

void Cameras::cut() {
    mode_ = mode_ == Mode::orbit ? mode_ : Mode::chase;
    is_cut_ = true;
    crash_j_ = shake_m_ = 0.0F;
    crash_points_ = Vec3{0.0F};
}

void Cameras::turn(const Vec2& turn_rad, float zoom) {
    if (turn_rad != Vec2{0.0F} && mode_ == Mode::chase) {
        mode_ = Mode::glance;
        wanted_ = place_;
    }
    const float nearer = std::pow(0.88F, zoom);
    nearness_ = mode_ == Mode::chase ? std::clamp(nearness_ * nearer, 0.7F, 4.0F) : nearness_;
    wanted_ = {wanted_.yaw_rad + turn_rad.x, std::clamp(wanted_.pitch_rad + turn_rad.y, -0.05F, 1.5F),
               std::clamp(wanted_.sizes * nearer, 0.2F, 40.0F)};
}

void Cameras::orbit(const ShownCar& car, const Vec3& place) {
    mode_ = Mode::orbit;
    wanted_ = {heading_of(car) + place.x * degree, place.y * degree, place.z / size_of(car)};
    wanted_aside_ = Vec3{0.0F};
}

void Cameras::note_dent(const DentEvent& dent) {
    if (dent.cause.kind == CauseKind::contact) {
        crash_j_ += dent.energy_j;
        crash_points_ += dent.point * dent.energy_j;
        shake_m_ = std::min(shake_m_ + dent.energy_j * 1e-6F, 0.1F);
    }
}

/// From as nearly in front of the damage as walls and other cars allow.
void Cameras::look_at_damage(const scenes::Stage& stage, const ShownCar& car) {
    const Bounds& bounds = car.vehicle->rig->bounds();
    wanted_aside_ = 0.4F * (crash_points_ / crash_j_ - bounds.center()) * Vec3{1.0F, 0.0F, 1.0F};
    const Vec3 target = car.pose.apply(bounds.center() + wanted_aside_);
    const float facing_rad = yaw_of(car.pose.rotation * (wanted_aside_ / bounds.size()));
    const float sunny = std::sin(yaw_of(gl::toward_sun) - facing_rad) < 0 ? -1.0F : 1.0F;
    for (const float off_rad : {0.7F, -0.7F, 1.1F, -1.1F, 1.45F, -1.45F, 1.6F, -1.6F, 2.0F, -2.0F}) {
        const Place place{facing_rad + sunny * off_rad, 0.3F, 1.05F};
        const Vec3 eye = target + way_of(place.yaw_rad, place.pitch_rad) * (1.1F * place.sizes * size_of(car));
        const Vec3 level{eye.x, target.y, eye.z};
        const auto seen = scenes::look_along(stage, level, target, true);
        if (!scenes::look_along(stage, target, level, false) && (!seen || seen->car == car.car)) {
            mode_ = Mode::glance;
            wanted_ = place;
            return;
        }
    }
}

void Cameras::follow(const scenes::Stage& stage, const ShownCar& car, const scenes::Controls& controls, float dt_s) {
    const auto eased = [&](float time_s) { return is_cut_ ? 1.0F : 1 - std::exp(-dt_s / time_s); };
    const Bounds& bounds = car.vehicle->rig->bounds();
    const Vec3 velocity = car.car->velocity();
    const float speed_mps = glm::length(velocity);
    const bool is_driving = controls.throttle != 0 && speed_mps > 3.5F;

    still_s_ = speed_mps < 3 && controls.steering == 0 && controls.throttle >= 0 ? still_s_ + dt_s : 0.0F;
    if (mode_ == Mode::chase && still_s_ > 0.5F && crash_j_ > notable_j_per_kg * car.vehicle->rig->def().mass_kg) {
        look_at_damage(stage, car);
    }
    const float kept = mode_ != Mode::chase ? 0.0F : is_driving ? 1 - eased(1.0F) : 1.0F;
    crash_j_ *= kept;
    crash_points_ *= kept;
    mode_ = mode_ == Mode::glance && is_driving ? Mode::chase : mode_;

    if (mode_ == Mode::chase) {
        // Between where the car points and where it goes, so that a slide shows. A tumbling car points nowhere.
        const Vec3 ahead = car.pose.rotation * Vec3{0.0F, 0.0F, 1.0F};
        const float upright = std::max((car.pose.rotation * Vec3{0.0F, 1.0F, 0.0F}).y, 0.02F);
        const bool is_backing = glm::dot(velocity, ahead) < -0.7F * speed_mps;
        const Vec3 way = 10.0F * upright * ahead + (is_backing ? Vec3{0.0F} : velocity);
        wanted_ = {yaw_of(-way), 0.24F, nearness_ * (1.2F + 0.002F * speed_mps)};
        wanted_aside_ = Vec3{0.0F};
    }
    const float turning = eased(mode_ == Mode::chase ? 0.22F : mode_ == Mode::glance && still_s_ < 2.5F ? 0.4F : 0.2F);
    place_.yaw_rad += turning * std::remainder(wanted_.yaw_rad - place_.yaw_rad, 2 * half_turn);
    place_.pitch_rad = glm::mix(place_.pitch_rad, wanted_.pitch_rad, turning);
    place_.sizes = glm::mix(place_.sizes, wanted_.sizes, turning);
    aside_ = glm::mix(aside_, wanted_aside_, turning);

    Vec3 target = car.pose.apply(bounds.center() + aside_);
    height_m_ = glm::mix(height_m_, target.y + (mode_ == Mode::chase ? 0.6F * bounds.size().y : 0.0F), eased(0.12F));
    target.y = height_m_;
    Vec3 eye = target + way_of(place_.yaw_rad, place_.pitch_rad) * (place_.sizes * size_of(car));
    // With its back to a wall, it climbs rather than come into the car.
    if (const auto wall = scenes::look_along(stage, target, eye, false)) {
        const float lost_m = glm::distance(eye, wall->point);
        eye = glm::mix(target, wall->point, 0.92F) + Vec3{0.001F, 0.6F * lost_m, 0.0F};
    }
    shaken_s_ = std::fmod(shaken_s_ + dt_s, 100.0F);
    shake_m_ *= 1 - eased(0.15F);
    const Vec3 shake = shake_m_ * Vec3{std::sin(47 * shaken_s_), std::sin(61 * shaken_s_), 0.0F};
    const float lens_rad = mode_ == Mode::chase ? 0.92F + 0.006F * std::min(speed_mps, 45.0F) : 0.7F;
    camera_ = {.position = eye + shake,
               .target = target + 2.0F * shake,
               .field_of_view_rad = glm::mix(camera_.field_of_view_rad, lens_rad, eased(0.4F))};
    is_cut_ = false;
}

} // namespace crushform::sandbox
