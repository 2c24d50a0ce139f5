#include "sections.hpp"
#include "shape.hpp"

#include <algorithm>

namespace sedan {
namespace {

/// A wall across the car, from the floor to just under the deck.
Surface bulkhead(float z) {
    return patch(30, 15, [=](float across, float up) {
        const float x = (across - 0.5F) * 1.64F;
        const Vec3 ground{x, 0.0F, z};
        return Vec3{x, glm::mix(underside(ground) + 0.01F, -deck(ground) - 0.045F, up), z};
    });
}

/// A channel across the car, bowed to follow a bumper.
Surface crash_beam(float z, float side) {
    const Spline reach{{0.0F, -0.05F}, {0.3F, 0.0F}, {0.7F, 0.0F}, {1.0F, -0.05F}};
    return patch(24, 4, [&](float across, float up) {
        const float x = side * (across - 0.5F) * 1.3F;
        return Vec3{x, 0.45F + 0.12F * up, z + side * (reach(up) - 0.26F * x * x)};
    });
}

void add_engine_bay(Assembly& assembly) {
    assembly.add(Part::body, Finish::underbody, bulkhead(1.05F));
    // The inner wings, from the top of each wheel well to the edge of the hood.
    assembly.add_both(Part::body, Finish::underbody, patch(4, 18, [](float up, float along) {
                          const Vec3 edge{0.76F - 0.08F * along, 0.0F, glm::mix(2.0F, 1.05F, 1.0F - along)};
                          return glm::mix(Vec3{well_x, 0.62F, edge.z}, Vec3{edge.x, -deck(edge) - 0.05F, edge.z},
                                          Vec3{up * up, up, 0.0F});
                      }));
    assembly.add(Part::body, Finish::steel, block({0.6F, 0.44F, 0.38F}, 0.0F).placed({-0.05F, 0.5F, 1.55F}));
    assembly.add(Part::body, Finish::alloy, block({0.52F, 0.09F, 0.26F}, 0.035F).placed({-0.05F, 0.755F, 1.53F}));
    assembly.add(Part::body, Finish::plastic, block({0.16F, 0.16F, 0.27F}, 0.0F).placed({0.42F, 0.72F, 1.3F}));
    assembly.add(Part::body, Finish::plastic, block({0.21F, 0.16F, 0.21F}, 0.0F).placed({0.42F, 0.64F, 1.82F}));
    assembly.add(Part::body, Finish::steel, block({0.88F, 0.44F, 0.05F}, 0.0F).placed({0.0F, 0.48F, 2.08F}));
    assembly.add(Part::body, Finish::alloy, crash_beam(2.26F, 1.0F));
    assembly.add_both(Part::body, Finish::underbody, block({0.055F, 0.1F, 1.1F}, 0.0F).placed({0.5F, 0.51F, 1.61F}));
}

void add_trunk_well(Assembly& assembly) {
    // One sheet makes the floor, the sides and the rear wall.
    assembly.add(Part::body, Finish::cabin_trim, patch(20, 36, [](float along, float across) {
                     const float span = (across - 0.5F) * 1.95F;
                     const float run = along * 1.1F;
                     const float x = smooth_max(smooth_min(span, 0.56F, 0.1F), -0.56F, 0.1F);
                     const float z = -2.2F + 0.18F * x * x + smooth_max(run - 0.22F, 0.0F, 0.1F);
                     const float rise = std::max(std::abs(span - x) * 1.2F, std::max(0.22F - run, 0.0F));
                     return Vec3{x * (1.0F + 0.25F * rise), 0.46F + rise, z};
                 }));
    assembly.add(Part::body, Finish::alloy, crash_beam(-2.28F, -1.0F));
}

} // namespace

void add_bays(Assembly& assembly) {
    add_engine_bay(assembly);
    add_trunk_well(assembly);
}

} // namespace sedan
