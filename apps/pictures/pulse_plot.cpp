#include "pictures/pulse_plot.hpp"

#include "pictures/scale.hpp"

#include <algorithm>
#include <cmath>

namespace crushform::pictures {
namespace {

constexpr glm::ivec2 steps{6, 4};

/// Maps milliseconds and g, each from zero, to pixels.
struct Axes {
    Rect area;
    glm::ivec2 step;

    /// Values beyond the axes stay at their edge.
    [[nodiscard]] Vec2 place(const Vec2& value) const {
        const Vec2 share = glm::min(glm::max(Vec2{0.0F}, value / Vec2{step * steps}), 1.0F);
        return Vec2{area.x, area.bottom()} + share * Vec2{area.width, -area.height};
    }

    [[nodiscard]] Rect between(const Vec2& low, const Vec2& high) const {
        const glm::ivec2 from{place(low)};
        const glm::ivec2 to{place(high)};
        return {from.x, to.y, std::max(to.x - from.x, 1), std::max(from.y - to.y, 1)};
    }
};

void paint_grid(Canvas& canvas, const Font& font, const Axes& axes) {
    const Rect& area = axes.area;
    TextStyle style{.size_px = 15, .color = colors::faint_text, .align = Align::right};
    for (int line = 0; line <= steps.y; ++line) {
        const int y = area.bottom() - area.height * line / steps.y;
        canvas.fill({area.x, y, area.width, 1}, line == 0 ? colors::faint_text : colors::rule);
        font.write(canvas, std::to_string(line * axes.step.y) + (line == steps.y ? " g" : ""), area.x - 8, y + 5,
                   style);
    }
    style.align = Align::center;
    for (int line = 0; line <= steps.x; ++line) {
        const int x = area.x + area.width * line / steps.x;
        canvas.fill({x, area.bottom(), 1, 5}, colors::faint_text);
        font.write(canvas, std::to_string(line * axes.step.x) + (line == steps.x ? " ms" : ""), x, area.bottom() + 22,
                   style);
    }
}

void paint_curve(Canvas& canvas, const Axes& axes, std::span<const Vec2> values) {
    std::vector<Vec2> points;
    std::ranges::transform(values, std::back_inserter(points), [&](const Vec2& value) { return axes.place(value); });
    for (std::size_t end = 1; end < points.size(); ++end) {
        const Vec2 from = points[end - 1];
        const Vec2 to = points[end];
        for (auto x = static_cast<int>(std::ceil(from.x)); static_cast<float>(x) < to.x; ++x) {
            const auto y = static_cast<int>(glm::mix(from.y, to.y, (static_cast<float>(x) - from.x) / (to.x - from.x)));
            canvas.fill({x, y, 1, axes.area.bottom() - y}, {Vec3{colors::accent}, 0.14F});
        }
    }
    canvas.stroke(points, 2.5F, colors::accent);
}

} // namespace

void paint_pulse(Canvas& canvas, const Font& font, const Rect& rect, const Pulse& pulse) {
    std::vector<Vec2> values;
    Vec2 extent{pulse.reference_ms.value_or(Interval{}).to, pulse.reference_g.value_or(Interval{}).to};
    for (const PulseSample& sample : pulse.samples) {
        if (std::isfinite(sample.time_ms) && std::isfinite(sample.deceleration_g)) {
            extent = glm::max(extent, values.emplace_back(sample.time_ms, sample.deceleration_g));
        }
    }
    const bool has_reference = pulse.reference_ms || pulse.reference_g;
    const Axes axes{.area = {rect.x + 48, rect.y + 12, rect.width - 72, rect.height - (has_reference ? 68 : 40)},
                    .step = {round_step(extent.x, steps.x), round_step(extent.y * 1.05F, steps.y)}};
    const Vec2 most{axes.step * steps};
    const Color shade{Vec3{colors::reference}, 0.22F};

    paint_grid(canvas, font, axes);
    if (pulse.reference_ms) {
        canvas.fill(axes.between({pulse.reference_ms->from, 0.0F}, {pulse.reference_ms->to, most.y}), shade);
    }
    if (pulse.reference_g) {
        canvas.fill(axes.between({0.0F, pulse.reference_g->from}, {most.x, pulse.reference_g->to}), shade);
    }
    if (has_reference) {
        canvas.fill({axes.area.x, rect.bottom() - 14, 14, 14}, {Vec3{shade}, 0.4F});
        font.write(canvas, pulse.reference_caption, axes.area.x + 22, rect.bottom() - 2,
                   {.size_px = 15, .color = colors::faint_text, .max_width_px = rect.right() - axes.area.x - 22});
    }
    paint_curve(canvas, axes, values);
}

} // namespace crushform::pictures
