#pragma once

#include "scenes/net/motion.hpp"

namespace crushform::scenes::net {

/// What to tell others of a car that is simulated here.
CarState state_of(const Car& car, CarNumber number, const Driving& driving, double now_s);

/// Keeps a car that another machine simulates near where that machine has it.
///
/// The car is an ordinary body, driven by its driver's own pedals, so it crashes and is pushed as any other. What it is
/// told is always old, and knows nothing of a crash that has just happened here. So a correction never moves it, or
/// speeds it, toward anything that it is next to: only physics can make a dent.
class Follower {
public:
    /// An older state than the one that it has is ignored.
    void hear(const CarState& state);
    [[nodiscard]] const std::optional<CarState>& latest() const { return latest_; }

    /// Puts the car where it should be by now, whatever is there. It needs a state, as does `steer`.
    void place(Car& car, double now_s) const;
    /// Call it before each step.
    void steer(const Stage& stage, Car& car, double now_s, float dt_s);

private:
    std::optional<CarState> latest_;
    /// When something here last struck the car.
    std::optional<double> struck_s_;
    /// How long it has been far from its place.
    float astray_s_ = 0.0F;
};

} // namespace crushform::scenes::net
