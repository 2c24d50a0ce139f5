#pragma once

#include "sandbox/sound/cue.hpp"

#include <array>
#include <span>

namespace crushform::sandbox {

inline constexpr int sample_rate = 48000;

/// Plays one cue's recipe.
class Voice {
public:
    /// Envelopes and filters move once in this many frames.
    static constexpr int block_frames = 64;

    Voice() = default;
    Voice(const Cue& cue, std::uint32_t seed);

    [[nodiscard]] bool plays(const Cue& cue) const {
        return loudness_ > 0.0F && cue_.timbre == cue.timbre && cue_.source == cue.source;
    }
    /// At the listener; 0 once it has ended.
    [[nodiscard]] float loudness() const { return loudness_; }
    void steer(const Cue& cue);
    /// Adds a block of left and right samples.
    void add_to(std::span<float, 2UL * block_frames> samples);

private:
    /// A point that turns about the origin and spirals into it.
    struct Ring {
        float x = 0.0F;
        float y = 0.0F;
        float turn_x = 0.0F;
        float turn_y = 0.0F;

        void tune(float hz, float shrink);
        void advance();
    };
    using Block = std::array<float, block_frames>;

    float random();
    [[nodiscard]] float envelope(float lasts) const;
    void add_noise(Block& block);
    void add_grains(Block& block);
    void add_tone(Block& block);

    Cue cue_;
    /// Follows `cue_` smoothly, so that steering does not click.
    Cue heard_;
    float loudness_ = 0.0F;
    /// Since the latest cue.
    float age_s_ = 0.0F;
    std::uint32_t random_ = 1;
    float band_ = 0.0F;
    float low_ = 0.0F;
    float dulled_ = 0.0F;
    std::array<Ring, 8> grains_{};
    std::size_t next_grain_ = 0;
    Ring tone_{.x = 1.0F};
};

} // namespace crushform::sandbox
