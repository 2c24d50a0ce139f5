#pragma once

#include "scenes/stage.hpp"

#include <functional>
#include <span>
#include <string_view>

namespace crushform::scenes {

/// What a scenario is set up from.
struct Setup {
    Stage& stage;
    std::shared_ptr<const Rig> rig;
    /// Stands at the origin, facing +Z, until the scenario places it.
    Car& car;
    Vec3 origin;
    float speed_mps;
    int cars;
    std::uint64_t seed;
};

/// Runs before each step, and does what drivers and test rigs do. It may be empty.
using Script = std::function<void()>;

/// The part of a scenario that is worth watching, and from where.
struct Showing {
    float from_s = 0.0F;
    float to_s = 0.0F;
    /// Seconds of film for each second of the scene.
    float slowdown = 1.0F;
    /// At 0 the camera is ahead of the first car as it starts, and at 90 on its left.
    float azimuth_deg = 0.0F;
    float elevation_deg = 15.0F;
    /// The width of the picture, in lengths of the car.
    float width = 1.5F;
};

struct Scenario {
    std::string_view name;
    std::string_view summary;
    /// 0 if it has no speed.
    float speed_kmh;
    int hz;
    float duration_s;
    Showing showing;
    Result<Script> (*set_up)(const Setup& setup);
};

/// In a crash test, the first touch comes this long after the start.
inline constexpr float lead_in_s = 0.11F;

std::span<const Scenario> scenarios();

/// The error suggests the nearest name.
Result<const Scenario*> find_scenario(std::string_view name);

} // namespace crushform::scenes
