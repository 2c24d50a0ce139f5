#include "pictures/views.hpp"

#include "core/text/nearest.hpp"
#include "pictures/crush_panel.hpp"
#include "pictures/shapes.hpp"

#include <algorithm>

namespace crushform::pictures {
namespace {

enum class Subject { car, crush, pieces_on_car, pieces };

struct NamedView {
    std::string_view name;
    Angle angle;
    Subject subject = Subject::car;
};

constexpr std::array<NamedView, 12> named_views{{
    {"front-left", {38.0F, 13.0F}},
    {"front-right", {-38.0F, 13.0F}},
    {"rear-left", {142.0F, 14.0F}},
    {"rear-right", {-142.0F, 14.0F}},
    {"front", {0.0F, 9.0F, 14.0F}},
    {"rear", {180.0F, 9.0F, 14.0F}},
    {"left", {90.0F, 4.0F, 14.0F}},
    {"right", {-90.0F, 4.0F, 14.0F}},
    {"top", {90.0F, 90.0F, 14.0F}},
    {"crush", {}, Subject::crush},
    {"colliders", {52.0F, 20.0F}, Subject::pieces_on_car},
    {"colliders-alone", {52.0F, 20.0F}, Subject::pieces},
}};

/// The end of `named_views` if there is none.
const NamedView* find_view(std::string_view name) {
    return name.empty() ? named_views.begin() : std::ranges::find(named_views, name, &NamedView::name);
}

Result<Image> draw_crush(Studio& studio, const Car& car, const Survey& survey, const ViewRequest& request) {
    const auto font = Font::load();
    if (!font) {
        return font.error();
    }
    Canvas canvas{request.width, request.height, colors::panel};
    const Rect whole{0, 0, request.width, request.height};
    const Rect rect = whole.inset(std::min(request.width, request.height) / 40);
    if (Status painted = paint_crush_panel(canvas, *font, rect, studio, car, survey); !painted) {
        return painted.error();
    }
    return canvas.image();
}

Status arrange_pieces(Studio& studio, const Car& car, bool with_car) {
    std::vector<ConvexPiece> pieces;
    const auto add = [&](const auto& piece) { pieces.push_back(collider_piece(piece)); };
    if (car.body) {
        std::ranges::for_each(studio.world().collider(car.body).pieces, add);
    } else {
        std::ranges::for_each(car.vehicle->rig->def().colliders, add);
    }
    const auto model =
        studio.renderer().add_model(pieces_model(pieces, with_car ? 0.45F : 1.0F), {.ambient_occlusion = false});
    if (!model) {
        return model.error();
    }
    const gl::Instance instance{.model = *model, .pose = car.pose};
    Status arranged = studio.arrange({&car, with_car ? 1U : 0U}, {}, {&instance, 1});
    studio.renderer().remove_model(*model);
    return arranged;
}

} // namespace

std::vector<std::string_view> view_names() {
    std::vector<std::string_view> names;
    std::ranges::transform(named_views, std::back_inserter(names), &NamedView::name);
    return names;
}

Status check_view_name(std::string_view name) {
    if (find_view(name) == named_views.end()) {
        return Error{"unknown view \"" + std::string{name} + "\"; " + suggest(name, view_names())};
    }
    return {};
}

Result<Image> draw_view(Studio& studio, const Car& car, const ViewRequest& request) {
    if (Status known = check_view_name(request.name); !known) {
        return known.error();
    }
    if (std::min(request.width, request.height) < 1 || std::max(request.width, request.height) > gl::max_view_size) {
        return Error{"each side of a picture must be from 1 to " + std::to_string(gl::max_view_size) + " pixels"};
    }
    const NamedView& view = *find_view(request.name);
    const Survey survey{studio.world(), car};
    if (view.subject == Subject::crush) {
        return draw_crush(studio, car, survey, request);
    }
    const Status arranged = view.subject == Subject::car
                                ? studio.arrange({&car, 1})
                                : arrange_pieces(studio, car, view.subject == Subject::pieces_on_car);
    if (!arranged) {
        return arranged.error();
    }
    return studio.renderer().render(
        survey.lit(frame_points(survey.with_fallen(survey.all), view.angle, request.width, request.height, 0.86F)));
}

} // namespace crushform::pictures
