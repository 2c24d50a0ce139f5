#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace crushform::sandbox {

/// Low shades everything plainly, medium gives the player's car the full shaders and a shadow, and high gives them
/// to every car that is near, and smooths edges.
enum class Quality { low, medium, high };
inline constexpr std::array<std::string_view, 3> quality_names{"low", "medium", "high"};

/// Starts from the kind of device, and steps down while frames are slow, unless the user has chosen.
class QualityChoice {
public:
    QualityChoice(std::optional<Quality> chosen, std::string_view device_name);

    [[nodiscard]] Quality quality() const { return quality_; }
    /// The share of the window's width and height to draw.
    [[nodiscard]] float scale(int width, int height) const;

    void choose(Quality quality);
    /// Returns whether it has just stepped down.
    bool note_frame(float frame_s);

private:
    bool is_software_;
    bool is_chosen_;
    Quality quality_;
    int frames_ = 0;
    int slow_frames_ = 0;
    float watched_s_ = 0.0F;
};

} // namespace crushform::sandbox
