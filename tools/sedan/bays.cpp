#include "outlines.hpp"
#include "sections.hpp"
#include "shape.hpp"

#include <algorithm>
#include <cmath>

namespace sedan {
namespace {

/// How far to the left there is room, short of the flank and the wheel wells.
float room_at(float y, float z) {
    const Field wall = [](const Vec3& p) { return std::max(flank(p) + 0.03F, -outline::wheel_arches(p)); };
    return crossing(wall, {0.0F, y, z}, {1.0F, y, z}).x;
}

Vec3 under_deck(float x, float depth, float z) {
    return {x, -deck({x, 0.0F, z}) - depth, z};
}

/// The left half of a wall across the car, from the floor to just under the deck. Its ends trail by `sweep`.
Surface bulkhead(float center_z, float sweep, int columns, int rows) {
    return staggered_patch(columns, rows, [=](float across, float up) {
        const float z = center_z - sweep * across * across;
        const float y = glm::mix(on_floor(well_x * across, z).y + 0.008F, under_deck(0.83F * across, 0.05F, z).y, up);
        return Vec3{across * room_at(y, z), y, z};
    });
}

/// A channel across the car, bowed to follow a bumper.
Surface crash_beam(float z, float side) {
    const Spline reach{{0.0F, -0.04F}, {0.3F, 0.0F}, {0.7F, 0.0F}, {1.0F, -0.04F}};
    return patch(22, 3, [&](float across, float up) {
        const float x = side * (across - 0.5F) * 1.26F;
        return Vec3{x, 0.46F + 0.11F * up, z + side * (reach(up) - 0.26F * x * x)};
    });
}

void add_engine_bay(Assembly& assembly) {
    assembly.add_both(Part::body, Finish::cabin_trim, bulkhead(firewall_z - 0.02F, 0.1F, 8, 8));
    assembly.add_both(Part::body, Finish::primer, bulkhead(2.08F, 0.24F, 13, 9));
    // The inner wings, from the top of each wheel well to the edge of the hood.
    assembly.add_both(Part::body, Finish::primer, staggered_patch(14, 4, [](float along, float up) {
                          const Vec3 edge = under_deck(0.77F - 0.07F * along, 0.035F, glm::mix(0.97F, 1.99F, along));
                          return glm::mix(Vec3{well_x - 0.01F, 0.68F, edge.z}, edge,
                                          Vec3{up * up, up * (2.0F - up), 0.0F});
                      }));
    // The panel that the hood shuts on.
    assembly.add_both(Part::body, Finish::plastic, patch(3, 8, [](float along, float across) {
                          const float x = 0.44F * across;
                          return under_deck(x, 0.055F, 2.05F + 0.15F * along - 0.36F * x * x);
                      }));
    assembly.add(Part::body, Finish::steel, patch(14, 7, [](float across, float up) {
                     const float x = 0.78F * (across - 0.5F);
                     return Vec3{x, 0.28F + 0.38F * up, 2.12F};
                 }));
    assembly.add(Part::body, Finish::alloy, crash_beam(2.26F, 1.0F));
    assembly.add_both(Part::body, Finish::primer, block({0.055F, 0.055F, 1.12F}).placed({0.48F, 0.515F, 1.61F}));
}

void add_engine(Assembly& assembly) {
    assembly.add(Part::body, Finish::steel, block({0.56F, 0.28F, 0.33F}).placed({-0.08F, 0.58F, 1.48F}));
    assembly.add(Part::body, Finish::alloy, block({0.5F, 0.08F, 0.22F}, 0.03F).placed({-0.08F, 0.76F, 1.45F}, 0.1F));
    for (const float x : {-0.245F, -0.135F, -0.025F, 0.085F}) {
        assembly.add(Part::body, Finish::alloy, pipe({x, 0.73F, 1.55F}, {x, 0.8F, 1.8F}, {x, 0.55F, 1.76F}, 0.03F));
    }
    // The air box and its duct, the battery, the coolant tank and its hose.
    assembly.add(Part::body, Finish::plastic, block({0.2F, 0.16F, 0.2F}).placed({0.42F, 0.68F, 1.8F}));
    assembly.add(Part::body, Finish::plastic,
                 pipe({0.4F, 0.71F, 1.72F}, {0.38F, 0.8F, 1.5F}, {0.15F, 0.74F, 1.5F}, 0.04F));
    assembly.add(Part::body, Finish::gloss_black, block({0.165F, 0.165F, 0.22F}).placed({0.44F, 0.75F, 1.22F}));
    assembly.add(Part::body, Finish::amber, block({0.1F, 0.12F, 0.14F}, 0.025F).placed({-0.48F, 0.72F, 1.74F}));
    assembly.add(Part::body, Finish::plastic,
                 pipe({-0.46F, 0.72F, 1.8F}, {-0.4F, 0.73F, 1.95F}, {-0.2F, 0.68F, 2.06F}, 0.018F));
}

void add_trunk_well(Assembly& assembly) {
    assembly.add_both(Part::body, Finish::cabin_trim, bulkhead(rear_bulkhead_z, 0.0F, 7, 9));
    assembly.add_both(Part::body, Finish::cabin_trim, staggered_patch(10, 13, [](float across, float along) {
                          constexpr float y = 0.5F;
                          const float z = glm::mix(rear_bulkhead_z, -2.27F + 0.2F * across * across, along);
                          return Vec3{across * glm::mix(well_x - 0.005F, 0.76F, ease(-1.74F, -1.82F, z)), y, z};
                      }));
    assembly.add(Part::body, Finish::alloy, crash_beam(-2.305F, -1.0F));
}

} // namespace

void add_bays(Assembly& assembly) {
    add_engine_bay(assembly);
    add_engine(assembly);
    add_trunk_well(assembly);
}

} // namespace sedan
