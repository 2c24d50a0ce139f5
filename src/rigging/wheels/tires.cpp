#include "rigging/wheels/tires.hpp"

#include "rigging/subdivision.hpp"

#include <algorithm>

namespace crushform::rigging {
namespace {

/// Shares of a wheel's radius.
constexpr float smallest_rim = 0.4F;
constexpr float largest_rim = 0.9F;
constexpr float longest_arc = 0.11F;
/// A share of the sidewall's height.
constexpr float longest_rise = 0.6F;
constexpr std::size_t budget_per_mesh = 20'000;

} // namespace

float measure_rim(const Teardown& teardown, const Group& wheel, const Disc& disc) {
    float bead = 1.0F;
    float outermost_ring = 0.0F;
    for (const int shell : wheel) {
        float least = 1.0F;
        float most = 0.0F;
        for (const Vec3& point : teardown.points({shell})) {
            const float radius = distance_from_axle(disc.to_local(point)) / disc.radius;
            least = std::min(least, radius);
            most = std::max(most, radius);
            outermost_ring = std::max(outermost_ring, radius < 0.78F ? radius : 0.0F);
        }
        bead = most > largest_rim ? std::min(bead, least) : bead;
    }
    // A tire that is a shell of its own has a hole. One that is not has a ring of vertices where the rim begins.
    return bead > smallest_rim && bead < largest_rim ? bead
           : outermost_ring > smallest_rim           ? outermost_ring
                                                     : 2.0F / 3.0F;
}

void mark_tires(Vehicle& vehicle) {
    for (std::size_t i = 0; i < vehicle.roles.size(); ++i) {
        if (MeshRole& role = vehicle.roles[i]; role.wheel >= 0) {
            const WheelDef& wheel = vehicle.rig->def().wheels[role.wheel];
            // The lip of a rim stands a little over its tire.
            const float past_lip_m = glm::mix(*wheel.rim_radius_m, wheel.radius_m, 0.5F);
            role.tire = std::ranges::any_of(vehicle.model.meshes[i].positions, [&](const Vec3& point) {
                return distance_from_axle(point - wheel.center) > past_lip_m;
            });
        }
    }
}

void refine_tires(Vehicle& vehicle) {
    for (std::size_t i = 0; i < vehicle.roles.size(); ++i) {
        if (!vehicle.roles[i].tire) {
            continue;
        }
        const WheelDef& wheel = vehicle.rig->def().wheels[vehicle.roles[i].wheel];
        const float rim_m = *wheel.rim_radius_m;
        const float sidewall_m = std::max(wheel.radius_m - rim_m, 0.1F * wheel.radius_m);
        const auto squared_length = [&](const Vec3& from, const Vec3& to) {
            const Vec2 a{from.y - wheel.center.y, from.z - wheel.center.z};
            const Vec2 b{to.y - wheel.center.y, to.z - wheel.center.z};
            const Vec2 radii{glm::length(a), glm::length(b)};
            const float outer = std::max(radii.x, radii.y);
            const float arc = outer > 1.01F * rim_m ? glm::length(a * radii.y - b * radii.x) / outer : 0.0F;
            const float rise = outer - std::max(std::min(radii.x, radii.y), rim_m);
            const float length = std::max(arc / (longest_arc * wheel.radius_m), rise / (longest_rise * sidewall_m));
            return length * length;
        };
        // A tire that would go over the budget has triangles enough.
        subdivide(std::array{&vehicle.model.meshes[i]}, 1.0F, budget_per_mesh, squared_length);
    }
}

} // namespace crushform::rigging
