#pragma once

#include "sandbox/sound/voice.hpp"

#include <atomic>

namespace crushform::sandbox {

/// Cues in, samples out. One thread may call `play` while another calls `render`; neither waits or allocates.
class Synthesizer {
public:
    /// The cue is dropped if it holds a NaN, or if `render` has fallen far behind.
    void play(const Cue& cue);
    /// From 0 to 1.
    void set_volume(float volume) { volume_.store(volume, std::memory_order_relaxed); }
    /// Fills any number of samples, left and right in turn, each between -1 and 1.
    void render(std::span<float> samples);

private:
    void start(const Cue& cue);
    void render_block();

    std::array<Cue, 512> queue_{};
    std::atomic<std::size_t> written_ = 0;
    std::atomic<std::size_t> read_ = 0;
    std::atomic<float> volume_ = 1.0F;

    /// With all in use, a new sound takes the place of the quietest.
    std::array<Voice, 24> voices_{};
    std::uint32_t started_ = 0;
    std::array<float, 2UL * Voice::block_frames> block_{};
    std::size_t used_ = block_.size();
    /// The limiter's, which falls at once and recovers slowly.
    float gain_ = 1.0F;
};

} // namespace crushform::sandbox
