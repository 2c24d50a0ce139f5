#include "sections.hpp"
#include "shape.hpp"

#include <algorithm>
#include <cmath>

namespace sedan {
namespace {

/// The point a given height above the underside.
Vec3 over_floor(float x, float height, float z) {
    return {x, underside({x, 0.0F, z}) + height, z};
}

void add_floor(Assembly& assembly) {
    assembly.add_both(Part::body, Finish::underbody, staggered_patch(8, 60, [](float across, float along) {
                          return on_floor(across * well_x, (along - 0.5F) * 3.98F);
                      }));
}

void add_exhaust(Assembly& assembly) {
    const auto along_tunnel = [](float from_z, float to_z, const Vec2& radii, bool tapered) {
        const int steps = static_cast<int>(std::ceil((from_z - to_z) / (tapered ? 0.055F : 0.07F)));
        return patch(steps, tapered ? 8 : 5, [=](float along, float around) {
            const float end = 2.0F * along - 1.0F;
            const Vec2 size = radii * (tapered ? 1.0F - 0.9F * std::pow(end * end, 4.0F) : 1.0F);
            return over_floor(size.x * std::cos(2.0F * pi * around), 0.035F + size.y * std::sin(2.0F * pi * around),
                              glm::mix(from_z, to_z, along));
        });
    };
    assembly.add(Part::body, Finish::steel, along_tunnel(1.3F, -1.5F, Vec2{0.026F}, false));
    assembly.add(Part::body, Finish::alloy, along_tunnel(0.6F, 0.25F, {0.07F, 0.042F}, true));
    assembly.add(Part::body, Finish::alloy, along_tunnel(-1.42F, -1.86F, {0.13F, 0.05F}, true));
}

void add_suspension(Assembly& assembly, float axle_z) {
    const Vec3 knuckle{hub_x - 0.06F, 0.22F, axle_z};
    for (const float lead : {-0.2F, 0.2F}) {
        const Vec3 mount = over_floor(0.3F, 0.015F, axle_z + lead);
        assembly.add_both(Part::body, Finish::steel,
                          pipe(mount, {0.55F, mount.y - 0.02F, axle_z + lead * 0.3F}, knuckle, 0.02F));
    }
    assembly.add_both(Part::body, Finish::steel, pipe(knuckle, {0.62F, 0.35F, axle_z}, {0.61F, 0.7F, axle_z}, 0.03F));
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
    assembly.add_both(Part::body, Finish::underbody, staggered_patch(4, 25, [&](float across, float along) {
                          const Vec3 inner = rim(0.5F + (along - 0.5F) * 0.9F, radius);
                          Vec3 point = rim(along, radius);
                          point.x =
                              glm::mix(well_x, crossing(flank, inner, inner + Vec3{0.5F, 0, 0}).x - 0.016F, across);
                          return point + Vec3{0.0F, -0.002F * std::abs(along - 0.5F), 0.0F};
                      }));
    assembly.add_both(Part::body, Finish::underbody, staggered_patch(10, 9, [&](float along, float up) {
                          const float z = (1.0F - 2.0F * along) * radius;
                          Vec3 point{well_x, 0.0F, axle_z + z};
                          const float top = std::sqrt(std::max(0.39F * 0.39F - z * z, 0.0F));
                          point.y = glm::mix(underside(point), tire_radius + top, up);
                          return point;
                      }));
}

} // namespace

void add_chassis(Assembly& assembly) {
    add_floor(assembly);
    add_exhaust(assembly);
    for (const float axle_z : {front_axle_z, rear_axle_z}) {
        add_wheel_well(assembly, axle_z);
        add_suspension(assembly, axle_z);
    }
}

} // namespace sedan
