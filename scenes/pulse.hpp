#pragma once

#include "scenes/stage.hpp"

#include <optional>

namespace crushform::scenes {

/// One blow as an accelerometer at the car's center of mass feels it, along the blow's direction.
struct Pulse {
    /// The mean over one step's push. Times are from first touch.
    struct Sample {
        float from_s = 0.0F;
        float to_s = 0.0F;
        float deceleration_g = 0.0F;
    };

    /// To the standstill relative to what was struck, or to the end of a blow that only glances.
    float stop_s = 0.0F;
    float travel_m = 0.0F;
    float peak_g = 0.0F;
    /// The speed of parting over the speed of meeting.
    float rebound = 0.0F;
    std::vector<Sample> samples;
};

/// Watches how one car's velocity changes while something pushes it.
class PulseMeter {
public:
    void before_step(const Stage& stage);
    void after_step(const Stage& stage, const Car& car, float dt_s);

    /// The blow that changed the car's velocity most, if there was any.
    [[nodiscard]] std::optional<Pulse> hardest() const;

private:
    struct Motion {
        Vec3 center{0.0F};
        Vec3 velocity{0.0F};
    };
    struct Step {
        float time_s = 0.0F;
        float dt_s = 0.0F;
        Push push;
        Vec3 change_mps{0.0F};
        /// Relative to what pushed, as the step began and ended.
        Motion before;
        Motion after;
    };

    static Pulse measure(const std::vector<Step>& steps, const Vec3& direction);

    std::vector<Motion> before_;
    /// The present blow and the hardest so far, each with its change of velocity.
    std::vector<Step> present_;
    Vec3 present_mps_{0.0F};
    std::vector<Step> hardest_;
    Vec3 hardest_mps_{0.0F};
};

} // namespace crushform::scenes
