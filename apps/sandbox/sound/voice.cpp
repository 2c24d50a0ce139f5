#include "sandbox/sound/voice.hpp"

#include "sandbox/sound/recipes.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace crushform::sandbox {
namespace {

constexpr float frame_s = 1.0F / sample_rate;
constexpr float block_s = Voice::block_frames * frame_s;
constexpr float highest_hz = 0.4F * sample_rate;
/// A sound that goes on outlasts its latest cue by this long, which bridges a slow frame.
constexpr float hold_s = 0.2F;
constexpr float glide_s = 0.03F;
constexpr float inaudible = 3e-4F;

} // namespace

void Voice::Ring::tune(float hz, float shrink) {
    const float angle = 2 * std::numbers::pi_v<float> * std::min(hz, highest_hz) * frame_s;
    turn_x = shrink * std::cos(angle);
    turn_y = shrink * std::sin(angle);
}

void Voice::Ring::advance() {
    const float old_x = x;
    x = old_x * turn_x - y * turn_y;
    y = old_x * turn_y + y * turn_x;
}

Voice::Voice(const Cue& cue, std::uint32_t seed) : heard_(cue), random_(seed * 2654435761U) {
    heard_.strength = goes_on(cue.timbre) ? 0.0F : cue.strength;
    steer(cue);
}

void Voice::steer(const Cue& cue) {
    cue_ = cue;
    age_s_ = 0.0F;
    loudness_ = std::max(loudness_, cue.strength * std::max(cue.left, cue.right));
}

float Voice::random() {
    random_ = random_ * 1664525U + 1013904223U;
    return static_cast<float>(random_ >> 8U) * 0x1p-24F;
}

float Voice::envelope(float lasts) const {
    const float decay_s = recipe_of(cue_.timbre).decay_s * lasts * (0.35F + 0.65F * cue_.strength);
    return heard_.strength * (goes_on(cue_.timbre) ? 1.0F : std::exp(-age_s_ / decay_s));
}

/// A trapezoidal state-variable filter, which is stable at any frequency.
void Voice::add_noise(Block& block) {
    const Recipe::Noise& noise = recipe_of(cue_.timbre).noise;
    const float center_hz = std::min(noise.center_hz * heard_.pitch, highest_hz);
    const float g = std::tan(std::numbers::pi_v<float> * center_hz * frame_s);
    const float scale = 1 / (1 + g * (g + 1 / noise.sharpness));
    const float dulling = 1 - std::exp(-5 * g);
    // Makes the level about the band's root mean square, however narrow it is.
    const float gain = noise.level * envelope(noise.lasts) * std::sqrt(12 / (g * noise.sharpness));
    for (float& sample : block) {
        const float band = scale * (band_ + g * (random() - 0.5F - low_));
        low_ += 2 * g * band;
        band_ = 2 * band - band_;
        // The band alone falls too gently above, and would leave every low sound a hiss.
        dulled_ += dulling * (band - dulled_);
        sample += gain * dulled_;
    }
}

void Voice::add_grains(Block& block) {
    const Recipe::Grains& grains = recipe_of(cue_.timbre).grains;
    if (grains.level == 0.0F) {
        return;
    }
    const float level = envelope(1.0F);
    const float chance = grains.per_s * (0.25F + 0.75F * level) * frame_s;
    for (float& sample : block) {
        if (random() < chance) {
            Ring& grain = grains_[next_grain_++ % grains_.size()];
            const float hz = grains.lowest_hz * std::pow(grains.highest_hz / grains.lowest_hz, random());
            grain.tune(hz * heard_.pitch, std::exp(-frame_s / grains.ring_s));
            // What is left of the grain before keeps its height, or the jump would click.
            grain.x = grains.level * level * (0.25F + 0.75F * random() * random());
        }
        for (Ring& grain : grains_) {
            grain.advance();
            sample += grain.y;
        }
    }
    for (Ring& grain : grains_) {
        // Numbers that shrink for ever become subnormal, and slow.
        if (std::abs(grain.x) + std::abs(grain.y) < 1e-7F) {
            grain = {};
        }
    }
}

/// The sum of all harmonics, each `brightness` times the one before.
void Voice::add_tone(Block& block) {
    const Recipe::Tone& tone = recipe_of(cue_.timbre).tone;
    if (tone.level == 0.0F) {
        return;
    }
    const float level = envelope(tone.lasts);
    const float sag = goes_on(cue_.timbre) ? 1.0F : 0.8F + 0.7F * std::exp(-age_s_ / 0.03F);
    tone_.tune(tone.hz * heard_.pitch * sag, 1.0F);
    const float length = std::hypot(tone_.x, tone_.y);
    tone_.x /= length;
    tone_.y /= length;
    const float a = tone.brightness * (0.7F + 0.3F * level);
    for (float& sample : block) {
        tone_.advance();
        sample += tone.level * level * (1 - a * a) * tone_.y / (1 + a * a - 2 * a * tone_.x);
    }
}

void Voice::add_to(std::span<float, 2UL * block_frames> samples) {
    const float wanted = goes_on(cue_.timbre) && age_s_ > hold_s ? 0.0F : cue_.strength;
    heard_.strength = std::lerp(heard_.strength, wanted, block_s / glide_s);
    for (const auto field : {&Cue::pitch, &Cue::left, &Cue::right}) {
        heard_.*field = std::lerp(heard_.*field, cue_.*field, block_s / glide_s);
    }
    Block block{};
    add_noise(block);
    add_grains(block);
    add_tone(block);
    for (std::size_t i = 0; i < block.size(); ++i) {
        samples[2 * i] += block[i] * heard_.left;
        samples[2 * i + 1] += block[i] * heard_.right;
    }
    age_s_ += block_s;
    const float level = goes_on(cue_.timbre) ? std::max(heard_.strength, wanted) : envelope(1.5F);
    loudness_ = level * std::max(cue_.left, cue_.right);
    loudness_ = loudness_ > inaudible ? loudness_ : 0.0F;
}

} // namespace crushform::sandbox
