#pragma once

#include <crushform/model.hpp>
#include <crushform/result.hpp>

#include <gtest/gtest.h>

#include <stdexcept>

namespace crushform::test {

/// Ends the test with the error's message.
template <typename T>
T must(Result<T> result) {
    if (!result) {
        throw std::runtime_error{result.error().message};
    }
    return *std::move(result);
}

inline void must(const Status& status) {
    if (!status) {
        throw std::runtime_error{status.error().message};
    }
}

template <typename Outcome>
testing::AssertionResult is_refused(const Outcome& outcome, std::string_view words) {
    if (outcome || outcome.error().message.find(words) == std::string::npos) {
        return testing::AssertionFailure() << (outcome ? "it was accepted" : outcome.error().message);
    }
    return testing::AssertionSuccess();
}

/// `x` and `y` are shares of the picture, from its top left corner.
inline glm::ivec4 pixel(const Image& image, float x, float y) {
    const auto column = static_cast<std::size_t>(x * static_cast<float>(image.width));
    const auto row = static_cast<std::size_t>(y * static_cast<float>(image.height));
    const std::uint8_t* bytes = &image.rgba.at((row * image.width + column) * 4);
    return {bytes[0], bytes[1], bytes[2], bytes[3]};
}

/// How many pixels differ by more than `tolerance` in some channel.
inline int differences(const Image& first, const Image& second, int tolerance = 0) {
    int count = 0;
    for (std::size_t at = 0; at < first.rgba.size(); at += 4) {
        bool differs = false;
        for (std::size_t channel = at; channel < at + 4; ++channel) {
            differs = differs || std::abs(first.rgba[channel] - second.rgba.at(channel)) > tolerance;
        }
        count += differs ? 1 : 0;
    }
    return count;
}

} // namespace crushform::test
