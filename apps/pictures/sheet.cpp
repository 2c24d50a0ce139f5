#include "pictures/sheet.hpp"

#include "pictures/crush_panel.hpp"
#include "pictures/pulse_plot.hpp"
#include "pictures/shots.hpp"

#include <algorithm>

namespace crushform::pictures {
namespace {

constexpr int margin = 24;
constexpr int gap = 8;
constexpr int padding = 20;
constexpr int sheet_width = 1920;
constexpr int header_height = 104;
constexpr glm::ivec2 comparison_size{428, 228};
constexpr Rect hero_rect{margin, header_height, 3 * comparison_size.x + 2 * gap, 720};
constexpr int sheet_height = header_height + hero_rect.height + 2 * (gap + comparison_size.y) + margin;
constexpr int column_x = margin + hero_rect.width + gap;
constexpr int column_width = sheet_width - margin - column_x;
constexpr Rect crush_rect{column_x, header_height + hero_rect.height + gap, column_width, 2 * comparison_size.y + gap};
constexpr int heading_height = 44;
constexpr int figure_height = 74;
constexpr int max_figures = 8;
constexpr int breakage_height = 28;
constexpr int breakage_label_width = 150;

class SheetPainter {
public:
    SheetPainter(Studio& studio, const Sheet& sheet, const Font& font)
        : studio_(studio), sheet_(sheet), font_(font), survey_(studio.world(), sheet.car),
          shots_(choose_shots(studio.world(), sheet.car, survey_)) {}

    Result<Image> paint() {
        header();
        const int figures_bottom = figures();
        const Rect second{column_x, figures_bottom, column_width, hero_rect.bottom() - figures_bottom};

        const Car before{.vehicle = sheet_.car.vehicle};
        keep(studio_.arrange({&before, 1}));
        comparisons(0, "before");
        keep(paint_crush_panel(canvas_, font_, panel(crush_rect, "CRUSH MAP"), studio_, sheet_.car, survey_));
        keep(studio_.arrange({&sheet_.car, 1}));
        comparisons(1, "after");
        const int list_height = breakage_height * static_cast<int>(sheet_.breakages.size());
        const Rect list{hero_rect.x, hero_rect.bottom() - list_height, hero_rect.width, list_height};
        photograph(shots_.hero, survey_.with_fallen(survey_.dented),
                   {hero_rect.x, hero_rect.y, hero_rect.width, list.y - hero_rect.y}, 0.9F, "after");
        breakages(list);
        if (sheet_.pulse) {
            paint_pulse(canvas_, font_, panel(second, "DECELERATION"), *sheet_.pulse);
        } else {
            const float reach_m = shots_.close.reach * sheet_.car.vehicle->rig->bounds().size().z;
            photograph(shots_.close, survey_.near_damage(reach_m), second, 1.0F, "detail");
        }
        if (!status_) {
            return status_.error();
        }
        return canvas_.image();
    }

private:
    /// The first error is the one that is reported.
    void keep(const Status& status) { status_ = status_ ? status : status_; }

    void header() {
        constexpr int width = sheet_width - 2 * margin - 240;
        canvas_.fill({margin, 24, 5, 60}, colors::accent);
        font_.write(canvas_, sheet_.title, margin + 20, 54, {.size_px = 34, .bold = true, .max_width_px = width});
        font_.write(canvas_, sheet_.subtitle, margin + 20, 82,
                    {.size_px = 18, .color = colors::faint_text, .max_width_px = width});
        font_.write(canvas_, "Crushform", sheet_width - margin, 54,
                    {.size_px = 24, .color = colors::faint_text, .align = Align::right, .bold = true});
    }

    /// Returns the room under the heading.
    Rect panel(const Rect& rect, std::string_view heading) {
        canvas_.fill(rect, colors::panel);
        font_.write(canvas_, heading, rect.x + padding, rect.y + 30,
                    {.size_px = 14, .color = colors::accent, .bold = true});
        return {rect.x + padding, rect.y + heading_height, rect.width - 2 * padding, rect.height - heading_height - 14};
    }

    /// Returns where the next panel of the column starts.
    int figures() {
        const int count = std::min(static_cast<int>(sheet_.figures.size()), max_figures);
        if (count == 0) {
            return header_height;
        }
        const Rect rect{column_x, header_height, column_width, heading_height + (count + 1) / 2 * figure_height + 6};
        const Rect room = panel(rect, "KEY FIGURES");
        for (int index = 0; index < count; ++index) {
            const int x = room.x + index % 2 * (room.width + padding) / 2;
            const int y = room.y + index / 2 * figure_height;
            const int width = (room.width - padding) / 2;
            canvas_.fill({x, y, width, 1}, colors::rule);
            font_.write(canvas_, sheet_.figures[index].label, x, y + 24,
                        {.size_px = 15, .color = colors::faint_text, .max_width_px = width});
            font_.write(canvas_, sheet_.figures[index].value, x, y + 59,
                        {.size_px = 30, .bold = true, .max_width_px = width});
        }
        return rect.bottom() + gap;
    }

    void breakages(const Rect& rect) {
        canvas_.fill(rect, colors::panel);
        for (int y = rect.y + 19; const Figure& line : sheet_.breakages) {
            font_.write(canvas_, line.label, rect.x + padding, y,
                        {.size_px = 14, .color = colors::accent, .bold = true, .max_width_px = breakage_label_width});
            font_.write(canvas_, line.value, rect.x + padding + breakage_label_width, y,
                        {.size_px = 15, .max_width_px = rect.width - 2 * padding - breakage_label_width});
            y += breakage_height;
        }
    }

    /// Both rows share their cameras, so that whatever differs is damage.
    void comparisons(int row, std::string_view state) {
        Rect rect{margin, hero_rect.bottom() + gap + row * (comparison_size.y + gap), comparison_size.x,
                  comparison_size.y};
        for (const Shot& shot : shots_.comparisons) {
            photograph(shot, survey_.all, rect, shot.angle.field_of_view_deg < 15.0F ? 0.9F : 0.84F, state);
            rect.x += rect.width + gap;
        }
    }

    void photograph(const Shot& shot, std::span<const Vec3> points, const Rect& rect, float fill,
                    std::string_view state) {
        if (!status_) {
            return;
        }
        const auto image =
            studio_.renderer().render(survey_.lit(frame_points(points, shot.angle, rect.width, rect.height, fill)));
        if (!image) {
            keep(image.error());
            return;
        }
        canvas_.paste(*image, rect.x, rect.y);
        const std::string caption = std::string{state} + " · " + std::string{shot.name};
        const TextStyle style{.size_px = 14};
        canvas_.fill({rect.x, rect.y, font_.measure(caption, style) + 20, 25}, {Vec3{colors::page}, 0.72F});
        font_.write(canvas_, caption, rect.x + 10, rect.y + 17, style);
    }

    Studio& studio_;
    const Sheet& sheet_;
    const Font& font_;
    Survey survey_;
    Shots shots_;
    Canvas canvas_{sheet_width, sheet_height, colors::page};
    Status status_;
};

} // namespace

Result<Image> draw_sheet(Studio& studio, const Sheet& sheet) {
    const auto font = Font::load();
    if (!font) {
        return font.error();
    }
    return SheetPainter{studio, sheet, *font}.paint();
}

} // namespace crushform::pictures
