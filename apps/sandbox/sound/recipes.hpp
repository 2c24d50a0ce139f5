#pragma once

#include "sandbox/sound/cue.hpp"

namespace crushform::sandbox {

/// Every sound is a band of noise, a hail of small ringing grains and a tone. The values are for full strength.
struct Recipe {
    struct Noise {
        float level = 0.0F;
        float center_hz = 1000.0F;
        /// The center divided by the band's width.
        float sharpness = 1.0F;
        /// Scales the recipe's decay.
        float lasts = 1.0F;
    };
    struct Grains {
        float level = 0.0F;
        float per_s = 0.0F;
        float lowest_hz = 1000.0F;
        float highest_hz = 1000.0F;
        float ring_s = 0.01F;
    };
    struct Tone {
        float level = 0.0F;
        float hz = 100.0F;
        /// From 0, a sine, toward 1, a train of pulses.
        float brightness = 0.0F;
        float lasts = 1.0F;
    };

    /// How long one that sounds once takes to fall to 1/e.
    float decay_s = 0.1F;
    Noise noise;
    Grains grains;
    Tone tone;
};

const Recipe& recipe_of(Timbre timbre);

} // namespace crushform::sandbox
