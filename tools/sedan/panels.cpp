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
/// Holds a region between two cuts, which keeps the second out of earlier gaps.
constexpr Zone blank{.depth = 1.0F, .open = true};

/// A gap's floor goes with its panel, or it would hang in the air between two missing ones.
constexpr Zone gap_of(Part part) {
    return {part, Finish::underbody, 0.008F};
}

/// Cuts a panel out of the shell, with a gap around it.
void cut_panel(Sheet& skin, const Zone& panel, const Field& region) {
    skin.cut(shell, blank, region, half_gap);
    skin.cut(blank, panel, region, -half_gap);
    skin.merge(blank, gap_of(panel.part));
}

Field above(float y) {
    return [=](const Vec3& point) { return y - point.y; };
}

Field below(float y) {
    return [=](const Vec3& point) { return point.y - y; };
}

void cut_screens(Sheet& skin) {
    constexpr Zone seal{Part::body, Finish::gloss_black};
    skin.cut(shell, seal, outline::windshield, 0.012F);
    skin.cut(seal, {Part::windshield, Finish::glass}, outline::windshield, -0.015F);
    skin.cut(shell, seal, outline::rear_window, 0.012F);
    skin.cut(seal, {Part::window_back, Finish::glass}, outline::rear_window, -0.02F);
    skin.cut(shell, {Part::body, Finish::plastic}, outline::cowl);
}

void cut_doors(Sheet& skin) {
    constexpr Zone front{Part::door_front};
    constexpr Zone rear{Part::door_rear};
    cut_panel(skin, front, outline::doors);
    skin.cut(front, blank, outline::ahead_of_door_split, half_gap);
    skin.cut(blank, rear, outline::ahead_of_door_split, -half_gap);
    skin.merge(blank, gap_of(front.part));
    skin.cut(gap_of(front.part), gap_of(rear.part), outline::ahead_of_door_split, -half_gap);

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

    skin.cut(shell, bezel, outline::headlight);
    skin.cut(bezel, strip, outline::headlight, -0.008F);
    // The same outline, raised, leaves a line of light along the lower edge.
    skin.cut(strip, housing, [](const Vec3& p) { return outline::headlight(p - Vec3{0.0F, 0.012F, 0.0F}); }, -0.007F);
    const auto along = [](const Vec3& p) { return outline::around(p) - 0.8F * (p.y - 0.68F); };
    const auto across = [](const Vec3& p) { return p.y - 0.684F - 0.13F * (outline::around(p) - 0.7F); };
    skin.cut(housing, {Part::headlight, Finish::amber, 0.003F}, [&](const Vec3& p) { return 1.04F - along(p); });
    constexpr Zone row{Part::headlight, Finish::headlight_housing, 0.004F};
    skin.cut_between(
        housing, row,
        {[&](const Vec3& p) { return across(p) - 0.013F; }, [&](const Vec3& p) { return -across(p) - 0.013F; }});
    for (const float start : {0.68F, 0.78F, 0.88F}) {
        skin.cut_between(row, strip,
                         {[&](const Vec3& p) { return start - along(p); },
                          [&](const Vec3& p) { return along(p) - start - 0.075F; }});
    }
    skin.merge(row, housing);
}

/// One lamp runs across the tail, part of it on the body and part on the trunk lid.
void cut_taillight(Sheet& skin, const Zone& panel, Part lamp) {
    const Zone lens{lamp, Finish::taillight_lens, 0.003F};
    const Zone strip{lamp, Finish::taillight_led, 0.003F};
    const auto inside = [](float margin) { return [=](const Vec3& p) { return outline::taillight(p) + margin; }; };
    skin.crease(panel, [](const Vec3& p) { return outline::taillight(p) < 0.03F ? p.y - 0.944F : NAN; });
    skin.cut(panel, lens, outline::taillight);
    skin.cut_between(lens, strip,
                     {above(0.944F), below(0.96F), [](const Vec3& p) { return outline::around(p) - 1.15F; }});
    skin.cut_between(lens, strip, {below(0.92F), inside(0.013F), [](const Vec3& p) {
                                       return -outline::taillight(p - Vec3{0.0F, 0.014F, 0.0F}) - 0.013F;
                                   }});
}

void cut_bumpers(Sheet& skin) {
    constexpr Zone front{Part::bumper_front};
    constexpr Zone surround{Part::bumper_front, Finish::chrome};
    constexpr Zone opening{Part::bumper_front, Finish::plastic, 0.03F};
    cut_panel(skin, front, outline::front_bumper);
    skin.cut(front, surround, outline::grille, 0.011F);
    skin.cut(surround, opening, outline::grille);
    skin.cut(front, opening, outline::intake);
    skin.cut(front, opening, outline::corner_vent);
    skin.cut(front, {Part::bumper_front, Finish::gloss_black}, outline::floor_pan, 0.012F);

    constexpr Zone rear{Part::bumper_rear};
    constexpr Zone diffuser{Part::bumper_rear, Finish::plastic, 0.012F};
    cut_panel(skin, rear, outline::rear_bumper);
    skin.cut(rear, diffuser, outline::diffuser);
    skin.cut(rear, {Part::bumper_rear, Finish::plastic}, outline::floor_pan, 0.012F);
}

} // namespace

void add_panels(Assembly& assembly) {
    Sheet skin{body, body_bounds, {0.051F, 0.048F, 0.051F}, shell};
    skin.cut(shell, {.depth = 0.025F, .open = true}, outline::wheel_arches);
    skin.cut(shell, {.depth = 0.035F, .open = true}, outline::floor_opening);
    skin.cut(shell, {Part::body, Finish::underbody}, outline::undertray);
    cut_screens(skin);
    cut_headlights(skin);
    for (const Field& line : fold_lines()) {
        skin.crease(shell, line);
    }
    cut_doors(skin);
    cut_panel(skin, {Part::hood}, outline::hood);
    cut_panel(skin, {Part::trunk}, outline::trunk);

    cut_taillight(skin, shell, Part::taillight);
    cut_taillight(skin, {Part::trunk}, Part::light_bar);
    skin.cut({Part::trunk}, {Part::trunk, Finish::paint, 0.008F}, outline::plate_recess);
    cut_bumpers(skin);
    skin.cut(shell, {Part::body, Finish::plastic}, outline::floor_pan, 0.012F);
    skin.add_as_skin(assembly);
}

} // namespace sedan
