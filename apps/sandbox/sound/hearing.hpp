#pragma once

#include "sandbox/sound/cue.hpp"

#include <crushform/world.hpp>

namespace crushform::sandbox {

struct Listener {
    Vec3 position{0.0F};
    /// Toward the right ear, of length 1.
    Vec3 right{1.0F, 0.0F, 0.0F};
    /// Slow motion lowers every sound.
    float time_scale = 1.0F;
};

struct HeardCar {
    BodyId body;
    Pose pose;
    /// At 0 the engine is off.
    float engine_rpm = 0.0F;
    /// From 0 to 1.
    float throttle = 0.0F;
};

/// What the latest step's events and the cars' wheels sound like. Bodies that are not among `cars` are silent.
std::vector<Cue> hear(const World& world, std::span<const HeardCar> cars, const Listener& listener);

} // namespace crushform::sandbox
