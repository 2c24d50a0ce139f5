#include "rigging/parts.hpp"

#include <algorithm>

namespace crushform::rigging {
namespace {

/// Small shells at the height of the windows that stand out from the body at that height.
Group find_mirror(const Teardown& teardown, std::span<const Vec3> flanks, const Bounds& envelope, float side) {
    const float length = envelope.size().z;
    const Group small = teardown.select([&](const Shell& shell) {
        const Vec3 size = shell.bounds.size();
        const Vec3 center = shell.bounds.center();
        return shell.role.wheel < 0 && !shell.plain && size.z < 0.09F * length && size.y < 0.25F * envelope.max.y &&
               size.x < 0.4F * envelope.max.x && center.x * side > 0.7F * envelope.max.x &&
               center.y > 0.5F * envelope.max.y && center.z > -0.1F * length;
    });
    const auto clearance = [&](const Bounds& bounds) {
        float flank = 0.0F;
        for (const Vec3& point : flanks) {
            if (point.y > bounds.center().y && std::abs(point.z - bounds.center().z) < 0.08F * length) {
                flank = std::max(flank, point.x * side);
            }
        }
        return flank > 0.0F ? reach_across(bounds) - flank : 0.0F;
    };
    Bounds head;
    for (const int index : small) {
        const Bounds& bounds = teardown.shells[index].bounds;
        if (std::min(bounds.size().x, bounds.size().y) > 0.012F * length &&
            (head.empty() || reach_across(bounds) > reach_across(head)) && clearance(bounds) > 0.018F * length) {
            head = bounds;
        }
    }
    Group mirror;
    std::ranges::copy_if(small, std::back_inserter(mirror), [&](int shell) {
        return !head.empty() && touches(grown(head, Vec3{0.002F * length}), teardown.shells[shell].bounds);
    });
    return mirror;
}

} // namespace

void guess_mirrors(const Teardown& teardown, Items& parts, const Bounds& envelope) {
    const std::vector<Vec3> flanks = teardown.samples(teardown.select(
        [&](const Shell& shell) { return shell.role.wheel < 0 && shell.bounds.size().z > 0.09F * envelope.size().z; }));
    for (const float side : {1.0F, -1.0F}) {
        const Group named = teardown.select([&](const Shell& shell) {
            return shell.role.part >= 0 && shell.centroid.x * side > 0.0F &&
                   parts.list()[shell.role.part].kind == static_cast<int>(PartKind::mirror);
        });
        if (named.empty()) {
            parts.add(side > 0.0F ? "mirror_left" : "mirror_right", static_cast<int>(PartKind::mirror),
                      find_mirror(teardown, flanks, envelope, side));
        }
    }
}

} // namespace crushform::rigging
