#include "sandbox/sound/synthesizer.hpp"

#include <algorithm>
#include <cmath>

namespace crushform::sandbox {

void Synthesizer::play(const Cue& cue) {
    const std::size_t written = written_.load(std::memory_order_relaxed);
    if (std::isnan(cue.strength + cue.pitch + cue.left + cue.right) ||
        written - read_.load(std::memory_order_acquire) == queue_.size()) {
        return;
    }
    const auto share = [](float value) { return std::clamp(value, 0.0F, 1.0F); };
    queue_[written % queue_.size()] = {cue.timbre,          cue.source,
                                       share(cue.strength), std::clamp(cue.pitch, 0.1F, 4.0F),
                                       share(cue.left),     share(cue.right)};
    written_.store(written + 1, std::memory_order_release);
}

void Synthesizer::start(const Cue& cue) {
    if (goes_on(cue.timbre)) {
        for (Voice& voice : voices_) {
            if (voice.plays(cue)) {
                voice.steer(cue);
                return;
            }
        }
    }
    Voice& quietest = *std::ranges::min_element(voices_, {}, &Voice::loudness);
    if (const Voice voice{cue, ++started_}; voice.loudness() > quietest.loudness()) {
        quietest = voice;
    }
}

void Synthesizer::render_block() {
    const std::size_t written = written_.load(std::memory_order_acquire);
    for (std::size_t next = read_.load(std::memory_order_relaxed); next != written; ++next) {
        start(queue_[next % queue_.size()]);
    }
    read_.store(written, std::memory_order_release);

    block_.fill(0.0F);
    for (Voice& voice : voices_) {
        if (voice.loudness() > 0.0F) {
            voice.add_to(block_);
        }
    }
    constexpr float ceiling = 0.9F;
    constexpr float recovery_per_sample = 1 / (0.15F * 2 * sample_rate);
    const float volume = std::clamp(volume_.load(std::memory_order_relaxed), 0.0F, 1.0F);
    for (float& sample : block_) {
        gain_ = std::min(gain_ + (1 - gain_) * recovery_per_sample, ceiling / std::max(std::abs(sample), ceiling));
        sample *= gain_ * volume;
    }
    used_ = 0;
}

void Synthesizer::render(std::span<float> samples) {
    for (float& sample : samples) {
        if (used_ == block_.size()) {
            render_block();
        }
        sample = block_[used_++];
    }
}

} // namespace crushform::sandbox
