#pragma once

#include "scenes/stage.hpp"

#include <optional>

/// What a person needs to drive a car and to point at things.
namespace crushform::scenes {

/// Gives it a strong engine, quick gears, more grip, and a hand brake that lets the tail slide.
void make_lively(Car& car);

/// Keys, or a gamepad's stick and triggers.
struct Controls {
    /// From -1 to 1. Against the way that the car rolls, it brakes.
    float throttle = 0.0F;
    /// Positive turns right.
    float steering = 0.0F;
    bool hand_brake = false;
};

/// Turns controls into driving. The wheel turns smoothly, no farther than the tires can bear, and into a slide.
class Pilot {
public:
    /// Call it before each step.
    Driving decide(const Controls& controls, const Car& car, float dt_s);

private:
    float steering_ = 0.0F;
};

struct Sighting {
    Vec3 point{0.0F};
    /// Null for anything else.
    const Car* car = nullptr;
};

/// The first thing on a line: of what is fixed, or of cars too.
std::optional<Sighting> look_along(const Stage& stage, const Vec3& from, const Vec3& to, bool at_cars);

} // namespace crushform::scenes
