#include "outlines.hpp"
#include "sections.hpp"
#include "shape.hpp"
#include "sheet.hpp"

#include <algorithm>
#include <cmath>

namespace sedan {
namespace {

constexpr float half_gap = 0.0025F;

constexpr Zone shell{};
constexpr Zone gap{Part::body, Finish::underbody, 0.012F};

/// Cuts a panel out of the shell, with a gap around it.
void cut_panel(Sheet& skin, const Zone& panel, const Field& region) {
    // A zone of its own keeps the second cut out of earlier gaps.
    constexpr Zone blank{.depth = 1.0F, .open = true};
    skin.cut(shell, blank, region, half_gap);
    skin.cut(blank, panel, region, -half_gap);
    skin.cut(blank, gap, [](const Vec3&) { return -1.0F; });
}

void cut_screens(Sheet& skin) {
    constexpr Zone seal{Part::body, Finish::gloss_black};
    skin.cut(shell, seal, outline::windshield, 0.012F);
    skin.cut(seal, {Part::windshield, Finish::glass}, outline::windshield, -0.015F);
    skin.cut(shell, seal, outline::rear_window, 0.012F);
    skin.cut(seal, {Part::window_back, Finish::glass}, outline::rear_window, -0.02F);
    skin.cut(shell, {Part::body, Finish::plastic, 0.012F}, outline::cowl);
}

void cut_doors(Sheet& skin) {
    constexpr Zone front{Part::door_front};
    constexpr Zone rear{Part::door_rear};
    constexpr Zone split{.depth = 2.0F, .open = true};
    cut_panel(skin, front, outline::doors);
    skin.cut(front, split, outline::ahead_of_door_split, half_gap);
    skin.cut(split, rear, outline::ahead_of_door_split, -half_gap);
    skin.cut(split, gap, [](const Vec3&) { return -1.0F; });

    const auto glaze = [&](const Zone& door, Part window, const Field& pane) {
        const Zone molding{door.part, Finish::chrome};
        const Zone frame{door.part, Finish::gloss_black};
        skin.cut(door, molding, outline::daylight, 0.0135F);
        skin.cut(molding, frame, outline::daylight);
        skin.cut(frame, {window, Finish::glass}, pane);
    };
    glaze(front, Part::window_front, outline::front_pane);
    glaze(rear, Part::window_rear, outline::rear_pane);
}

void cut_headlights(Sheet& skin) {
    constexpr Zone bezel{Part::headlight, Finish::gloss_black, 0.003F};
    constexpr Zone strip{Part::headlight, Finish::headlight_led, 0.003F};
    constexpr Zone housing{Part::headlight, Finish::headlight_housing, 0.003F};
    constexpr Zone ring{Part::headlight, Finish::chrome, 0.003F};
    skin.cut(shell, bezel, outline::headlight);
    skin.cut(bezel, strip, outline::headlight, -0.008F);
    // The same outline, raised, leaves a line of light along the lower edge.
    skin.cut(strip, housing, [](const Vec3& p) { return outline::headlight(p - Vec3{0.0F, 0.012F, 0.0F}); }, -0.007F);
    skin.cut(housing, {Part::headlight, Finish::amber, 0.003F},
             [](const Vec3& p) { return 1.07F - outline::around(p); });
    for (const Vec2 center : {Vec2{0.76F, 0.686F}, Vec2{0.88F, 0.696F}}) {
        const Field projector = [=](const Vec3& p) {
            return std::hypot((outline::around(p) - center.x) * 0.6F, p.y - center.y);
        };
        skin.cut(housing, ring, projector, 0.025F);
        skin.cut(ring, {Part::headlight, Finish::headlight_led, 0.008F}, projector, 0.015F);
    }
}

void cut_taillights(Sheet& skin) {
    constexpr Zone lens{Part::taillight, Finish::taillight_lens, 0.003F};
    constexpr Zone strip{Part::taillight, Finish::taillight_led, 0.003F};
    skin.cut(shell, lens, outline::taillight);
    skin.cut(lens, strip, outline::taillight, -0.014F);
    skin.cut(strip, lens, outline::taillight, -0.027F);
    skin.cut(lens, {Part::taillight, Finish::chrome, 0.003F},
             [](const Vec3& p) { return std::max(outline::taillight(p) + 0.04F, outline::around(p) - 0.88F); });
}

/// Fills a zone with level slats, the first at height `bottom`.
void cut_slats(Sheet& skin, const Zone& opening, float bottom, float pitch, int count) {
    const Zone slat{opening.part, Finish::gloss_black, 0.008F};
    const Zone dark{opening.part, Finish::plastic, 0.035F};
    const Field height = [](const Vec3& p) { return p.y; };
    for (int i = 0; i < count; ++i) {
        const float y = bottom + pitch * static_cast<float>(i);
        skin.cut(opening, dark, height, y);
        skin.cut(opening, slat, height, y + 0.012F);
    }
    skin.cut(opening, dark, height, 2.0F);
}

void cut_bumpers(Sheet& skin) {
    constexpr Zone front{Part::bumper_front};
    constexpr Zone surround{Part::bumper_front, Finish::chrome};
    constexpr Zone black{Part::bumper_front, Finish::gloss_black};
    constexpr Zone opening{Part::bumper_front, Finish::plastic, 0.03F};
    cut_panel(skin, front, outline::front_bumper);
    skin.cut(front, surround, outline::grille, 0.012F);
    skin.cut(surround, opening, outline::grille);
    cut_slats(skin, opening, 0.462F, 0.044F, 5);
    for (const auto region : {outline::intake, outline::corner_vent}) {
        skin.cut(front, black, region, 0.008F);
        skin.cut(black, opening, region, -0.004F);
    }
    cut_slats(skin, opening, 0.305F, 0.06F, 3);
    skin.cut(front, black, outline::floor_pan, 0.012F);

    constexpr Zone rear{Part::bumper_rear};
    cut_panel(skin, rear, outline::rear_bumper);
    skin.cut(rear, {Part::bumper_rear, Finish::plastic, 0.012F}, outline::diffuser);
    skin.cut(rear, {Part::bumper_rear, Finish::taillight_lens, 0.004F}, [](const Vec3& p) {
        return std::hypot(std::max(std::abs(p.x - 0.6F) - 0.08F, 0.0F), p.y - 0.5F) - 0.015F;
    });
}

} // namespace

void add_panels(Assembly& assembly) {
    Sheet skin{body, body_bounds, {0.051F, 0.048F, 0.051F}, shell};
    skin.cut(shell, {.depth = 0.02F, .open = true}, outline::wheel_arches);
    skin.cut(shell, {Part::body, Finish::underbody}, outline::floor_pan);
    cut_screens(skin);
    cut_headlights(skin);
    cut_taillights(skin);
    for (const Field& line : fold_lines()) {
        skin.crease(shell, line);
    }
    cut_doors(skin);
    cut_panel(skin, {Part::hood}, outline::hood);
    cut_panel(skin, {Part::trunk}, outline::trunk);
    cut_bumpers(skin);
    skin.add_as_skin(assembly);
}

} // namespace sedan
