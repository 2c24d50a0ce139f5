#pragma once

#include "pictures/studio.hpp"

#include <optional>
#include <string>

namespace crushform::pictures {

struct Figure {
    std::string label;
    /// With its unit, such as "512 mm".
    std::string value;
};

struct PulseSample {
    float time_ms = 0.0F;
    float deceleration_g = 0.0F;
};

struct Interval {
    float from = 0.0F;
    float to = 0.0F;
};

/// The deceleration of a crash over time.
struct Pulse {
    /// In order of time.
    std::vector<PulseSample> samples;
    /// Each range that is set is shaded, and `reference_caption` says what they are.
    std::optional<Interval> reference_ms;
    std::optional<Interval> reference_g;
    std::string reference_caption;
};

/// Text is UTF-8. What does not fit its place is shrunk, and then cut short.
struct Sheet {
    std::string title;
    std::string subtitle;
    /// The wreck. It is best left at the default pose, unless it is to lean on its wheels.
    Car car;
    /// The first eight are shown.
    std::vector<Figure> figures;
    /// What broke, such as "fell off" and the names of parts. Each is a line under the large picture.
    std::vector<Figure> breakages;
    /// Without one, a close view of the damage takes its place.
    std::optional<Pulse> pulse;
};

/// One picture, 1920 pixels wide: before and after from the sides that show the damage, a crush map and the figures.
Result<Image> draw_sheet(Studio& studio, const Sheet& sheet);

} // namespace crushform::pictures
