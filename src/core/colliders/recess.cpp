#include "core/colliders/recess.hpp"

#include "core/colliders/rest_shape.hpp"

#include <algorithm>
#include <utility>

namespace crushform::detail {
namespace {

/// A narrower rim is not worth a piece, and sinks with the place beside it.
constexpr float narrowest_rim_m = 0.04F;
/// A smaller change is not worth a cut, nor a thinner remainder a piece.
constexpr float slightest_m = 0.005F;
/// A rim reaches this far over the place, so that no ray passes between them.
constexpr float rim_overlap_m = 0.002F;
/// A collider may lie this much under a part, and still stand for it.
constexpr float loosest_fit_m = 0.05F;
constexpr float recess_slack_m = 0.001F;
constexpr int most_recess_points = 64;

/// The least and the greatest height over a plane.
std::ranges::min_max_result<float> heights(std::span<const Vec3> points, const Plane& plane) {
    const auto [lowest, highest] = std::ranges::minmax(points, {}, [&](const Vec3& at) { return plane.height(at); });
    return {plane.height(lowest), plane.height(highest)};
}

/// Adds the corners of what a convex polygon has under a plane, in order.
void add_below(std::span<const Vec3> polygon, const Plane& plane, std::vector<Vec3>& kept) {
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec3& next = polygon[(i + 1) % polygon.size()];
        const float from = plane.height(polygon[i]);
        const float to = plane.height(next);
        if (from <= 0) {
            kept.push_back(polygon[i]);
        }
        if ((from <= 0) != (to <= 0)) {
            kept.push_back(glm::mix(polygon[i], next, from / (from - to)));
        }
    }
}

} // namespace

/// The box around a part, open toward the outside.
struct Recesses::Place {
    explicit Place(const PartDef& part) : sinking(*part.outward * *part.thickness_m) {
        const Vec3& outward = *part.outward;
        const auto beyond = [&](const Vec3& way) { return Plane{way, heights(part.points, {way}).max}; };
        const Vec3 upright = std::abs(outward.y) < 0.7F ? Vec3{0, 1, 0} : Vec3{1, 0, 0};
        const Vec3 along = glm::normalize(glm::cross(outward, upright));
        const Vec3 across = glm::cross(along, outward);
        walls = {beyond(along), beyond(-along), beyond(across), beyond(-across)};
        back = beyond(-outward);
        back.offset += *part.thickness_m + loosest_fit_m;
    }

    Vec3 sinking;
    /// Each faces away from the part.
    std::array<Plane, 4> walls;
    Plane back;
};

Recesses::Recesses(std::span<const Hull> colliders) : colliders_(colliders) {
    for (const Hull& hull : colliders) {
        fragments_.push_back({static_cast<int>(fragments_.size()), hull, true});
    }
}

/// The planes of the faces that show in the place, sunk. A buried face stays, or a slit would open behind the recess.
std::vector<Plane> Recesses::floor_in(const Hull& collider, const Place& place) const {
    std::vector<Plane> floor;
    for (std::size_t face = 0; face < collider.planes.size(); ++face) {
        const Plane& plane = collider.planes[face];
        const float depth_m = glm::dot(plane.normal, place.sinking);
        const std::array<Vec3, 3> corners = collider.face(face);
        std::vector<Vec3> polygon{corners.begin(), corners.end()};
        for (const Plane& side : {place.back, place.walls[0], place.walls[1], place.walls[2], place.walls[3]}) {
            add_below(std::exchange(polygon, {}), side, polygon);
        }
        if (depth_m < slightest_m || polygon.empty()) {
            continue;
        }
        const Vec3 over = middle_of(polygon) + plane.normal * slightest_m;
        if (std::ranges::all_of(colliders_, [&](const Hull& other) { return other.height(over) > 0; })) {
            floor.push_back({plane.normal, plane.offset - depth_m});
        }
    }
    return floor;
}

/// Empty if next to nothing is.
Hull Recesses::below(const Hull& hull, const Plane& plane) {
    if (hull.points.empty() || heights(hull.points, plane).min > -slightest_m) {
        return {};
    }
    if (heights(hull.points, plane).max < recess_slack_m) {
        return hull;
    }
    std::vector<Vec3> points;
    for (std::size_t face = 0; face < hull.planes.size(); ++face) {
        add_below(hull.face(face), plane, points);
    }
    return builder_.build(points, recess_slack_m, most_recess_points);
}

void Recesses::carve(const Fragment& fragment, const Place& place, std::span<const Plane> floor,
                     std::vector<Fragment>& left) {
    const auto stands_over_floor = [&](const Hull& hull) {
        return !hull.points.empty() && std::ranges::any_of(floor, [&](const Plane& plane) {
            return heights(hull.points, plane).max > slightest_m;
        });
    };
    const auto lies_beyond = [](const Hull& hull, const Plane& wall) {
        return heights(hull.points, wall).min > -narrowest_rim_m;
    };
    std::vector<Fragment> pieces;
    Hull within = fragment.hull;
    for (const Plane& wall : place.walls) {
        if (!stands_over_floor(within) || heights(within.points, wall).max < narrowest_rim_m) {
            continue;
        }
        if (lies_beyond(within, wall)) {
            within = {};
        } else {
            pieces.push_back({fragment.source, below(within, {-wall.normal, rim_overlap_m - wall.offset})});
            within = below(within, wall);
        }
    }
    if (!stands_over_floor(within)) {
        left.push_back(fragment);
        return;
    }
    for (const Plane& plane : floor) {
        within = below(within, plane);
    }
    if (!within.points.empty()) {
        pieces.push_back({fragment.source, std::move(within)});
    }
    std::ranges::move(pieces, std::back_inserter(left));
}

void Recesses::cut(const PartDef& part, int most_fragments) {
    const Place place{part};
    std::vector<std::vector<Plane>> floors;
    floors.reserve(colliders_.size());
    for (const Hull& collider : colliders_) {
        floors.push_back(floor_in(collider, place));
    }
    std::vector<Fragment> left;
    for (const Fragment& fragment : fragments_) {
        carve(fragment, place, floors[fragment.source], left);
    }
    // A body with no collider at all would fall through the ground.
    if (!left.empty() && std::ssize(left) <= std::max<std::ptrdiff_t>(most_fragments, std::ssize(fragments_))) {
        fragments_ = std::move(left);
    }
}

} // namespace crushform::detail
