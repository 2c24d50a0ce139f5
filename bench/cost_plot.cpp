#include "bench/cost_plot.hpp"

#include <algorithm>
#include <cmath>

namespace crushform::bench {
namespace {

constexpr int plot_left = 64;
constexpr int plot_top = 24;
constexpr int plot_width = 620;
constexpr int plot_height = 300;

struct Curve {
    const char* name;
    const char* color;
    double DerbyCost::* time_us;
};

std::string attribute(const char* name, int value) {
    return std::string{" "} + name + "='" + std::to_string(value) + "'";
}

std::string label(int x, int y, const char* anchor, const std::string& text, const char* color = "#444") {
    return "<text" + attribute("x", x) + attribute("y", y) + " text-anchor='" + anchor + "' fill='" + color + "'>" +
           text + "</text>\n";
}

} // namespace

std::string plot_costs(std::span<const DerbyCost> costs) {
    constexpr int rules = 5;
    const double most_ms = std::ranges::max(costs, {}, &DerbyCost::whole_us).whole_us / 1000;
    const int step_ms = std::max(static_cast<int>(std::ceil(most_ms / rules)), 1);
    const auto x_of = [&](int cars) { return plot_left + plot_width * cars / costs.back().cars; };
    const auto y_of = [&](double time_us) {
        return plot_top + static_cast<int>(std::lround(plot_height * (1 - time_us / (1000.0 * step_ms * rules))));
    };
    std::string svg = "<svg xmlns='http://www.w3.org/2000/svg' width='720' height='376' font-family='sans-serif' "
                      "font-size='14'>\n<rect width='720' height='376' fill='white'/>\n";
    for (int rule = 0; rule <= rules; ++rule) {
        const int y = y_of(1000.0 * rule * step_ms);
        svg += "<rect" + attribute("x", plot_left) + attribute("y", y) + attribute("width", plot_width) +
               " height='1' fill='#ddd'/>\n";
        svg += label(plot_left - 8, y + 5, "end", std::to_string(rule * step_ms) + " ms");
    }
    for (const DerbyCost& cost : costs) {
        svg += label(x_of(cost.cars), plot_top + plot_height + 20, "middle", std::to_string(cost.cars));
    }
    svg += label(plot_left + plot_width / 2, plot_top + plot_height + 42, "middle", "cars in the derby");
    int legend_y = plot_top;
    for (const Curve& curve : {Curve{"whole frame, on one core", "#333333", &DerbyCost::whole_us},
                               Curve{"Crushform's part of it", "#d97700", &DerbyCost::crushform_us},
                               Curve{"whole frame with no damage", "#2b7bc4", &DerbyCost::rigid_us}}) {
        svg += std::string{"<polyline fill='none' stroke-width='2.5' stroke='"} + curve.color + "' points='";
        for (const DerbyCost& cost : costs) {
            svg += std::to_string(x_of(cost.cars)) + "," + std::to_string(y_of(cost.*curve.time_us)) + " ";
        }
        legend_y += 18;
        svg += "'/>\n" + label(plot_left + 12, legend_y, "start", curve.name, curve.color);
    }
    return svg + "</svg>\n";
}

} // namespace crushform::bench
