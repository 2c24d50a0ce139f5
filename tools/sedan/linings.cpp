#include "outlines.hpp"
#include "sections.hpp"
#include "shape.hpp"
#include "sheet.hpp"

#include <algorithm>
#include <cmath>

namespace sedan {
namespace {

constexpr Zone unlined{.open = true};

constexpr Zone opening{.depth = 1.0F, .open = true};

void line_cabin(Assembly& assembly) {
    constexpr Zone front_door{Part::door_front, Finish::cabin_trim, 0.075F};
    constexpr Zone rear_door{Part::door_rear, Finish::cabin_trim, 0.075F};
    constexpr Zone jamb{Part::body, Finish::cabin_trim, 0.075F};
    Sheet sheet{body, body_bounds, Vec3{0.074F}, unlined};
    sheet.cut(unlined, opening, outline::windshield);
    sheet.cut(unlined, opening, outline::rear_window);
    // The window frames are too slim to line.
    sheet.cut(unlined, opening, outline::daylight, 0.018F);
    sheet.cut(unlined, front_door, outline::doors);
    sheet.cut(front_door, rear_door, outline::ahead_of_door_split);
    for (const Zone& door : {front_door, rear_door}) {
        sheet.cut(door, {door.part, Finish::upholstery, door.depth}, [](const Vec3& p) {
            return smooth_max(std::abs(above_belt(p) + 0.25F) - 0.11F, std::abs(std::abs(p.z + 0.15F) - 0.47F) - 0.33F,
                              0.08F);
        });
    }
    sheet.cut(unlined, {Part::body, Finish::cabin_trim, 0.04F}, [](const Vec3& p) { return 0.015F - deck(p); });
    sheet.cut(unlined, jamb, [](const Vec3& p) {
        return std::max({p.z - firewall_z, rear_bulkhead_z - 0.06F - p.z, 0.04F - outline::wheel_arches(p),
                         -outline::floor_pan(p), 0.76F - p.x});
    });
    sheet.add_as_lining(assembly);
}

void line_ends(Assembly& assembly) {
    Sheet sheet{body, body_bounds, Vec3{0.054F}, unlined};

    sheet.cut(unlined, {Part::headlight, Finish::plastic, 0.07F}, outline::headlight, -0.004F);
    sheet.cut(unlined, {Part::trunk, Finish::cabin_trim, 0.045F}, outline::trunk, -0.03F);
    sheet.cut(unlined, opening, outline::trunk, 0.004F);
    // The sides of the trunk, and the rear panel that the bumper hides.
    sheet.cut(unlined, {Part::body, Finish::primer, 0.085F}, [](const Vec3& p) {
        return std::max(
            {p.z - rear_bulkhead_z + 0.06F, 0.02F - outline::wheel_arches(p), -outline::floor_pan(p), deck(p) + 0.03F});
    });
    sheet.add_as_lining(assembly);
}

/// A pad under the hood, which thins toward its edges.
void line_hood(Assembly& assembly) {
    assembly.add_both(Part::hood, Finish::underbody, staggered_patch(9, 17, [](float across, float along) {
                          const float x = across * glm::mix(0.67F, 0.59F, along);
                          const float z = glm::mix(1.14F - 0.26F * x * x, 2.17F - 0.42F * x * x, along);
                          const float thickness = ease(1.0F, 0.9F, across) * ease(0.5F, 0.44F, std::abs(along - 0.5F));
                          return on_top(x, z) - Vec3{0.0F, 0.018F + 0.018F * thickness, 0.0F};
                      }));
}

void add_center_pillars(Assembly& assembly) {
    const auto pillar = [](float from_y, float to_y, float depth) {
        return tube(7, 6, {0.022F, 0.055F}, {1, 0, 0}, [=](float along) {
            const float y = glm::mix(from_y, to_y, along);
            return on_flank(y, -outline::ahead_of_door_split({0.0F, y, 0.0F})) - Vec3{depth, 0.0F, 0.0F};
        });
    };
    assembly.add_both(Part::body, Finish::cabin_trim, pillar(0.9F, 1.345F, 0.06F));
    assembly.add_both(Part::body, Finish::paint, pillar(0.24F, 0.93F, 0.05F));
}

void add_armrests(Assembly& assembly) {
    const Surface armrest = block({0.07F, 0.045F, 0.36F}, 0.018F, coarse_cell);
    assembly.add_both(Part::door_front, Finish::cabin_trim, armrest.placed({0.79F, 0.64F, 0.22F}, -0.08F));
    assembly.add_both(Part::door_rear, Finish::cabin_trim, armrest.placed({0.79F, 0.68F, -0.58F}, -0.04F));
}

} // namespace

void add_linings(Assembly& assembly) {
    line_cabin(assembly);
    line_ends(assembly);
    line_hood(assembly);
    add_center_pillars(assembly);
    add_armrests(assembly);
}

} // namespace sedan
