#include "rigging/wheels/disc.hpp"
#include "rigging/wheels/search.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace crushform::rigging {
namespace {

/// The places where the vehicle touches the ground on one side, as boxes around its lowest vertices.
std::vector<Bounds> contact_patches(std::span<const Vec3> points, const Bounds& vehicle, float side) {
    const float length = vehicle.size().z;
    std::vector<Vec3> lowest;
    std::ranges::copy_if(points, std::back_inserter(lowest), [&](const Vec3& point) {
        return point.y < vehicle.min.y + 2e-4F * length && (point.x - vehicle.center().x) * side > 0.0F;
    });
    std::ranges::sort(lowest, {}, [](const Vec3& point) { return point.z; });
    std::vector<Bounds> patches;
    for (const Vec3& point : lowest) {
        if (patches.empty() || point.z > patches.back().max.z + 0.09F * length) {
            patches.emplace_back();
        }
        patches.back().include(point);
    }
    return patches;
}

/// Each vertex above a patch lies on one circle through the patch. The tread is the circle that most agree on.
std::optional<Disc> tread_above(std::span<const Vec3> points, const Bounds& patch, float length) {
    const float step = 1e-3F * length;
    const float half_chord = 0.5F * patch.size().z;
    std::map<int, std::set<int>> heights_by_hub;
    for (const Vec3& point : points) {
        const Vec3 from = point - patch.center();
        if (std::abs(from.x) <= 0.5F * patch.size().x + step && from.y > 4.0F * step) {
            const float hub = (from.z * from.z + from.y * from.y - half_chord * half_chord) / (2.0F * from.y);
            if (hub > 0.02F * length && hub < 0.25F * length) {
                heights_by_hub[static_cast<int>(hub / step)].insert(static_cast<int>(from.y / (4.0F * step)));
                heights_by_hub[static_cast<int>(hub / step) + 1].insert(static_cast<int>(from.y / (4.0F * step)));
            }
        }
    }
    const auto best = std::ranges::max_element(heights_by_hub, {}, [](const auto& each) { return each.second.size(); });
    if (best == heights_by_hub.end() || best->second.size() < 3) {
        return {};
    }
    const float hub = (static_cast<float>(best->first) + 0.5F) * step;
    Disc disc{.center = patch.center() + Vec3{0.0F, hub, 0.0F},
              .radius = glm::length(Vec2{hub, half_chord}) + 3 * step};
    // The tire's walls bulge beyond its tread.
    for (const Vec3& point : points) {
        const Vec3 local = disc.to_local(point);
        if (distance_from_axle(local) < disc.radius && local.y < -0.6F * disc.radius &&
            std::abs(local.x) < disc.radius) {
            disc.width = std::max(disc.width, 2.0F * (std::abs(local.x) + step));
        }
    }
    return disc;
}

} // namespace

void cut_out_wheels(Teardown& teardown, const Group& candidates) {
    const Bounds vehicle = teardown.bounds(teardown.drawn());
    const std::vector<Vec3> points = teardown.points(candidates);
    std::vector<Disc> discs;
    for (const float side : {1.0F, -1.0F}) {
        for (const Bounds& patch : contact_patches(points, vehicle, side)) {
            if (const std::optional<Disc> disc = tread_above(points, patch, vehicle.size().z)) {
                discs.push_back(*disc);
            }
        }
    }
    if (discs.size() < 4) {
        return;
    }
    for (const int shell : candidates) {
        std::vector<int> labels;
        teardown.for_each_triangle(teardown.shells[shell], [&](const Triangle& triangle) {
            const auto holder = std::ranges::find_if(discs, [&](const Disc& disc) {
                // A hub cap may stand out; what leads inward is the axle.
                const float outward = disc.center.x > vehicle.center().x ? 1.0F : -1.0F;
                return std::ranges::all_of(triangle, [&](const Vec3& corner) {
                    const Vec3 local = disc.to_local(corner);
                    return distance_from_axle(local) <= disc.radius && local.x * outward >= -0.5F * disc.width &&
                           local.x * outward <= 0.5F * disc.width + 0.2F * disc.radius;
                });
            });
            labels.push_back(static_cast<int>(holder - discs.begin()));
        });
        teardown.split(shell, labels);
    }
}

} // namespace crushform::rigging
