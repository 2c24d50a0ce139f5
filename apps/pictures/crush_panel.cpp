#include "pictures/crush_panel.hpp"

#include "pictures/scale.hpp"

#include <algorithm>

namespace crushform::pictures {
namespace {

constexpr int legend_height = 62;
constexpr int legend_steps = 5;
constexpr Color outline_color = rgb(0x3B4250);

gl::CrushMap choose_map(int step_mm) {
    return {.colors = {rgb(0x8793A8), rgb(0x3D7BE0), rgb(0x2CC7A5), rgb(0xF4E04D), rgb(0xF78C2A), rgb(0xE5243F)},
            .range_m = static_cast<float>(step_mm * legend_steps) / 1000.0F};
}

void paint_legend(Canvas& canvas, const Font& font, const Rect& bar, const gl::CrushMap& map, int step_mm) {
    for (int x = 0; x < bar.width; ++x) {
        const float level = static_cast<float>(x * legend_steps) / static_cast<float>(bar.width);
        const auto stop = static_cast<std::size_t>(level);
        canvas.fill({bar.x + x, bar.y, 1, bar.height},
                    {glm::mix(map.colors[stop], map.colors[stop + 1], glm::fract(level)), 1.0F});
    }
    for (int step = 0; step <= legend_steps; ++step) {
        const int x = bar.x + (bar.width - 1) * step / legend_steps;
        canvas.fill({x, bar.bottom(), 1, 5}, colors::faint_text);
        font.write(canvas, std::to_string(step * step_mm) + (step == legend_steps ? " mm" : ""), x, bar.bottom() + 22,
                   {.size_px = 15, .color = colors::faint_text, .align = Align::center});
    }
}

/// From above and from the side, one over the other, at one scale.
std::array<gl::View, 2> choose_views(const Rect& rect, const Survey& survey, float azimuth_deg) {
    Bounds bounds;
    for (const Vec3& point : survey.all) {
        bounds.include(point);
    }
    const Vec3 size = bounds.size();
    const int top_height =
        std::clamp(static_cast<int>(static_cast<float>(rect.height) * size.x / (size.x + size.y)), 1, rect.height - 1);
    std::array views{frame_points(survey.all, {azimuth_deg, 90.0F, 0.0F}, rect.width, top_height, 0.93F),
                     frame_points(survey.all, {azimuth_deg, 0.0F, 0.0F}, rect.width, rect.height - top_height, 0.93F)};
    const auto pixel_m = [](const gl::View& view) { return view.camera.height_m / static_cast<float>(view.height); };
    const float coarser = std::max(pixel_m(views[0]), pixel_m(views[1]));
    for (gl::View& view : views) {
        view.camera.height_m = coarser * static_cast<float>(view.height);
        view.backdrop = false;
    }
    return views;
}

} // namespace

Status paint_crush_panel(Canvas& canvas, const Font& font, const Rect& rect, Studio& studio, const Car& car,
                         const Survey& survey) {
    const int step_mm = round_step(std::max(survey.crush_m * 1000.0F, 50.0F), legend_steps);
    const gl::CrushMap map = choose_map(step_mm);
    const Rect maps{rect.x, rect.y, rect.width, std::max(rect.height - legend_height, 2)};
    const bool on_right = survey.center_of_damage.x < car.pose.position.x - 0.15F;
    const std::array views = choose_views(maps, survey, on_right ? -90.0F : 90.0F);

    for (const bool is_outline : {true, false}) {
        Car shown = is_outline ? Car{.vehicle = car.vehicle, .pose = car.pose} : car;
        shown.debris = Debris::hidden;
        if (Status arranged = studio.arrange({&shown, 1}); !arranged) {
            return arranged;
        }
        int y = maps.y;
        for (gl::View view : views) {
            view.crush_map = map;
            const auto image = studio.renderer().render(view);
            if (!image) {
                return image.error();
            }
            if (is_outline) {
                canvas.stencil(*image, maps.x, y, outline_color);
            } else {
                canvas.paste(*image, maps.x, y);
            }
            y += view.height;
        }
    }
    const int bar_width = std::min(rect.width - 100, 640);
    paint_legend(canvas, font, {rect.x + (rect.width - bar_width) / 2, maps.bottom() + 12, bar_width, 12}, map,
                 step_mm);
    return {};
}

} // namespace crushform::pictures
