#pragma once

#include <cstdint>

namespace crushform::sandbox {

/// Those before `scrape` sound once. The others go on for as long as their cues keep coming.
enum class Timbre : std::uint8_t {
    crunch,
    latch,
    clatter,
    crack,
    shatter,
    puncture,
    scrape,
    engine,
    flat_tire,
    asphalt,
    gravel,
    dirt,
    mud,
    snow,
    water,
    grass
};
inline constexpr int timbre_count = 16;

inline bool goes_on(Timbre timbre) {
    return timbre >= Timbre::scrape;
}

/// One sound, as it reaches the listener.
struct Cue {
    Timbre timbre = Timbre::crunch;
    /// A sound that goes on is steered by later cues of the same timbre and source.
    std::uint32_t source = 0;
    /// From 0 to 1. A stronger sound is louder and busier, and one that sounds once lasts longer.
    float strength = 0.0F;
    /// Scales its frequencies.
    float pitch = 1.0F;
    float left = 1.0F;
    float right = 1.0F;
};

} // namespace crushform::sandbox
