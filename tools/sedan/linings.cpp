#include "outlines.hpp"
#include "sections.hpp"
#include "shape.hpp"
#include "sheet.hpp"

#include <algorithm>
#include <cmath>

namespace sedan {
namespace {

constexpr Zone unlined{.open = true};

void add_center_pillars(Assembly& assembly, Sheet sheet) {
    sheet.cut(unlined, {Part::body, Finish::cabin_trim, 0.07F}, [](const Vec3& p) {
        return std::max(std::abs(outline::ahead_of_door_split(p)) - 0.045F, outline::doors(p) - 0.03F);
    });
    sheet.add_as_lining(assembly);
}

void add_inner_panels(Assembly& assembly, Sheet sheet) {
    constexpr Zone opening{.depth = 1.0F, .open = true};
    constexpr Zone front_door{Part::door_front, Finish::cabin_trim, 0.06F};
    constexpr Zone rear_door{Part::door_rear, Finish::cabin_trim, 0.06F};
    sheet.cut(unlined, opening, outline::windshield);
    sheet.cut(unlined, opening, outline::rear_window);
    // The window frames are too slim to line.
    sheet.cut(unlined, opening, outline::daylight, 0.018F);
    sheet.cut(unlined, front_door, outline::doors);
    sheet.cut(front_door, rear_door, outline::ahead_of_door_split);
    sheet.cut(unlined, {Part::hood, Finish::underbody, 0.03F}, outline::hood, -0.03F);
    sheet.cut(
        unlined, {Part::trunk, Finish::cabin_trim, 0.03F},
        [](const Vec3& p) { return std::max(outline::trunk(p), -outline::taillight(p)); }, -0.025F);
    sheet.cut(unlined, {Part::body, Finish::cabin_trim, 0.035F}, [](const Vec3& p) {
        const float jamb = std::max(outline::doors(p) - 0.06F, 0.01F - outline::wheel_arches(p));
        return std::min(jamb, 0.015F - deck(p));
    });
    sheet.add_as_lining(assembly);
}

void add_wheel_well(Assembly& assembly, float axle_z) {
    // Up one side, over the wheel and down the other.
    const auto rim = [=](float along, float radius) {
        const float angle = (along - 0.5F) * 1.36F * pi;
        const float bent = std::clamp(angle, -pi / 2.0F, pi / 2.0F);
        Vec3 point{well_x, tire_radius + radius * (std::cos(bent) - std::abs(angle - bent)),
                   axle_z + radius * std::sin(bent)};
        point.y += std::max(underside(point), 0.0F);
        return point;
    };
    constexpr float radius = arch_radius + 0.002F;
    assembly.add_both(Part::body, Finish::underbody, patch(6, 30, [&](float across, float along) {
                          const Vec3 inner = rim(0.5F + (along - 0.5F) * 0.9F, radius);
                          Vec3 point = rim(along, radius);
                          point.x =
                              glm::mix(well_x, crossing(flank, inner, inner + Vec3{0.5F, 0, 0}).x - 0.016F, across);
                          return point + Vec3{0.0F, -0.002F * std::abs(along - 0.5F), 0.0F};
                      }));
    assembly.add_both(Part::body, Finish::underbody, patch(14, 10, [&](float along, float up) {
                          const float z = (1.0F - 2.0F * along) * radius;
                          Vec3 point{well_x, 0.0F, axle_z + z};
                          const float top = std::sqrt(std::max(0.39F * 0.39F - z * z, 0.0F));
                          point.y = glm::mix(underside(point), tire_radius + top, up);
                          return point;
                      }));
}

} // namespace

void add_linings(Assembly& assembly) {
    const Sheet sheet{body, body_bounds, Vec3{0.054F}, unlined};
    add_inner_panels(assembly, sheet);
    add_center_pillars(assembly, sheet);
    add_wheel_well(assembly, front_axle_z);
    add_wheel_well(assembly, rear_axle_z);
}

} // namespace sedan
