#pragma once

#include <cstdint>

namespace crushform::detail {

/// The SplitMix64 finalizer: a one-to-one scramble of 64 bits.
constexpr std::uint64_t scramble(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9ULL;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBULL;
    return bits ^ (bits >> 31U);
}

inline constexpr std::uint64_t golden_gamma = 0x9E3779B97F4A7C15ULL;

/// Finds accidents, not forgeries. Every step is one-to-one, so a single changed word always changes the value.
class Hash {
public:
    void add(std::uint64_t word) { state_ = scramble((state_ + golden_gamma) ^ word); }
    [[nodiscard]] std::uint64_t value() const { return state_; }

private:
    std::uint64_t state_ = 0;
};

/// The same numbers from the same seed on every machine, which the standard distributions do not promise.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(scramble(seed)) {}

    float between(float low, float high) {
        state_ += golden_gamma;
        return low + (high - low) * (static_cast<float>(scramble(state_) >> 40U) * 0x1p-24F);
    }

private:
    std::uint64_t state_;
};

} // namespace crushform::detail
