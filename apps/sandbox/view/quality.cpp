#include "sandbox/view/quality.hpp"

#include <algorithm>
#include <cmath>

namespace crushform::sandbox {
namespace {

constexpr float slow_frame_s = 1.0F / 28;
constexpr float watch_s = 2.0F;
/// A few long frames are shaders being compiled.
constexpr int least_frames = 12;

bool draws_in_software(std::string_view device_name) {
    return std::ranges::any_of(std::array{"llvmpipe", "softpipe", "SwiftShader", "Basic Render"},
                               [&](const char* name) { return device_name.find(name) != std::string_view::npos; });
}

} // namespace

QualityChoice::QualityChoice(std::optional<Quality> chosen, std::string_view device_name)
    : is_software_(draws_in_software(device_name)), is_chosen_(chosen.has_value()),
      quality_(chosen.value_or(is_software_ ? Quality::low : Quality::high)) {}

float QualityChoice::scale(int width, int height) const {
    const float most_pixels = is_software_ && quality_ != Quality::high ? 960.0F * 540
                              : quality_ == Quality::high               ? 3840.0F * 2160
                                                                        : 1920.0F * 1080;
    const float scale = std::sqrt(most_pixels / (static_cast<float>(width) * static_cast<float>(height)));
    // Stretching a picture costs more than a few more pixels would.
    return scale > 0.74F ? 1.0F : scale;
}

void QualityChoice::choose(Quality quality) {
    quality_ = quality;
    is_chosen_ = true;
}

bool QualityChoice::note_frame(float frame_s) {
    if (is_chosen_ || quality_ == Quality::low) {
        return false;
    }
    ++frames_;
    slow_frames_ += frame_s > slow_frame_s ? 1 : 0;
    watched_s_ += frame_s;
    if (watched_s_ < watch_s || frames_ < least_frames) {
        return false;
    }
    const bool is_slow = 2 * slow_frames_ > frames_;
    frames_ = slow_frames_ = 0;
    watched_s_ = 0.0F;
    if (is_slow) {
        quality_ = static_cast<Quality>(static_cast<int>(quality_) - 1);
    }
    return is_slow;
}

} // namespace crushform::sandbox
