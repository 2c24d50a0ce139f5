#include "rigging/contours.hpp"

#include "core/math/quantize.hpp"

#include <algorithm>

namespace crushform::rigging {
namespace {

constexpr std::size_t points_per_part = 64;
constexpr std::size_t points_per_frame = 16;
/// A part's outside is what is seen first through each cell of a grid this many cells across.
constexpr int cells_across = 20;

/// Takes a point to its place across, up and along a line of sight.
glm::mat3 view_along(const Vec3& direction) {
    const Vec3 sight = glm::normalize(direction);
    const Vec3 across = glm::normalize(glm::cross(std::abs(sight.y) < 0.9F ? Vec3{0, 1, 0} : Vec3{0, 0, 1}, sight));
    return glm::transpose(glm::mat3{across, glm::cross(sight, across), sight});
}

/// Never of no size.
Bounds bounds_in(const glm::mat3& view, std::span<const Vec3> points) {
    Bounds bounds;
    for (const Vec3& point : points) {
        bounds.include(view * point);
    }
    return grown(bounds, Vec3{detail::position_unit_m});
}

void add_extreme(std::vector<Vec3>& extremes, std::span<const Vec3> points, const Vec3& way) {
    const Vec3 point = *std::ranges::max_element(points, {}, [&](const Vec3& each) { return glm::dot(each, way); });
    if (std::ranges::find(extremes, point) == extremes.end()) {
        extremes.push_back(point);
    }
}

/// Indices of up to `count` candidates, each the farthest from `taken` and from those before it.
std::vector<std::size_t> spread(std::span<const Vec3> candidates, std::span<const Vec3> taken, std::size_t count) {
    std::vector<float> gaps_m(candidates.size(), std::numeric_limits<float>::max());
    const auto take = [&](const Vec3& point) {
        for (std::size_t i = 0; i < candidates.size(); ++i) {
            gaps_m[i] = std::min(gaps_m[i], glm::distance(candidates[i], point));
        }
    };
    std::ranges::for_each(taken, take);
    std::vector<std::size_t> chosen;
    while (chosen.size() < std::min(count, candidates.size())) {
        chosen.push_back(std::ranges::max_element(gaps_m) - gaps_m.begin());
        take(candidates[chosen.back()]);
    }
    return chosen;
}

std::vector<Vec3> seen_from_outside(std::span<const Vec3> samples, const glm::mat3& view) {
    const Bounds box = bounds_in(view, samples);
    std::vector<const Vec3*> nearest(std::size_t{cells_across} * cells_across, nullptr);
    for (const Vec3& sample : samples) {
        const Vec3 seen = view * sample;
        const glm::ivec3 cell{(seen - box.min) / box.size() * float{cells_across}};
        const Vec3*& first = nearest[cell.x + cells_across * cell.y];
        first = first == nullptr || seen.z > (view * *first).z ? &sample : first;
    }
    std::vector<Vec3> outside;
    for (const Vec3* sample : nearest) {
        if (sample != nullptr) {
            outside.push_back(*sample);
        }
    }
    return outside;
}

} // namespace

std::vector<Vec3> part_points(const Teardown& teardown, const Group& shells, const Vec3& outward) {
    const glm::mat3 view = view_along(outward);
    const std::vector<Vec3> vertices = teardown.points(shells);
    const Vec3 size = bounds_in(view, vertices).size();
    std::vector<Vec3> points;
    for (int i = 0; i < 27; ++i) {
        if (const glm::ivec3 way{i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1}; way != glm::ivec3{0}) {
            add_extreme(points, vertices, Vec3{way} / size * view);
        }
    }
    const std::vector<Vec3> outside = seen_from_outside(teardown.samples(shells), view);
    for (const std::size_t index : spread(outside, points, points_per_part - points.size())) {
        points.push_back(outside[index]);
    }
    std::ranges::transform(points, points.begin(), [](const Vec3& point) { return detail::snap(point); });
    return points;
}

std::vector<Vec3> pane_frame(const Teardown& teardown, const Group& shells, const Vec3& normal) {
    const glm::mat3 view = view_along(normal);
    const std::vector<Vec3> vertices = teardown.points(shells);
    const Vec3 size = bounds_in(view, vertices).size();
    std::vector<Vec3> corners;
    for (const Vec2 side : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
        for (const float slope : {-1.0F, -0.5F, -0.2F, -0.05F, 0.05F, 0.2F, 0.5F}) {
            add_extreme(corners, vertices, Vec3{side + slope * Vec2{-side.y, side.x}, 0.0F} / size * view);
        }
    }
    std::vector<Vec3> rim;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        for (int step = 0; step < 8; ++step) {
            rim.push_back(glm::mix(corners[i], corners[(i + 1) % corners.size()], static_cast<float>(step) / 8));
        }
    }
    std::vector<std::size_t> chosen = spread(rim, {}, points_per_frame);
    std::ranges::sort(chosen);
    std::vector<Vec3> frame;
    std::ranges::transform(chosen, std::back_inserter(frame), [&](std::size_t i) { return detail::snap(rim[i]); });
    return frame;
}

} // namespace crushform::rigging
