#include "core/colliders/deviation.hpp"

#include "core/colliders/inverse.hpp"

#include <cmath>

namespace crushform::detail {
namespace {

constexpr float spacing_m = 0.04F;
/// Bounds the work on a body far larger than a car.
constexpr float most_steps = 64.0F;
constexpr float on_surface_m = 0.0002F;

using Triangle = std::array<Vec3, 3>;

float distance_m(const Triangle& triangle, const Vec3& point) {
    const Vec3 area = glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
    bool is_over_face = glm::dot(area, area) > 1e-16F;
    float nearest = std::numeric_limits<float>::max();
    for (int side = 0; side < 3; ++side) {
        const Vec3& from = triangle[side];
        const Vec3& to = triangle[(side + 1) % 3];
        is_over_face = is_over_face && glm::dot(glm::cross(to - from, point - from), area) >= 0;
        nearest = std::min(nearest, glm::distance(point, nearest_on_segment(from, to, point)));
    }
    return is_over_face ? std::abs(glm::dot(point - triangle[0], glm::normalize(area))) : nearest;
}

/// Triangles to measure to. A search goes on from where the last one ended, and stops at any that is near enough.
class SampledSurface {
public:
    void add(const Triangle& triangle) {
        const Vec3 middle = (triangle[0] + triangle[1] + triangle[2]) / 3.0F;
        facets_.push_back({triangle, middle,
                           std::max({glm::distance(middle, triangle[0]), glm::distance(middle, triangle[1]),
                                     glm::distance(middle, triangle[2])})});
    }

    /// The distance to the nearest, or `floor_m` if that is more.
    float at_least(float floor_m, const Vec3& point) {
        float nearest = std::numeric_limits<float>::max();
        for (std::size_t i = 0, at = latest_; i < facets_.size() && nearest > floor_m; ++i) {
            const Facet& facet = facets_[at];
            if (glm::distance(facet.middle, point) - facet.radius_m < nearest) {
                if (const float distance = distance_m(facet.corners, point); distance < nearest) {
                    nearest = distance;
                    latest_ = at;
                }
            }
            at = at + 1 < facets_.size() ? at + 1 : 0;
        }
        return std::max(nearest, floor_m);
    }

private:
    struct Facet {
        Triangle corners;
        Vec3 middle;
        float radius_m;
    };

    std::vector<Facet> facets_;
    std::size_t latest_ = 0;
};

SampledSurface dented_surface(const RestShape& shape, const Lattice& lattice) {
    const auto moved = [&](const Vec3& rest) { return rest + lattice.sample(rest); };
    SampledSurface surface;
    for (const auto& solid : shape.solids) {
        for (std::size_t face = 0; face < solid->hull.planes.size(); ++face) {
            for (const Patch& patch : cut_by_cells(solid->hull.face(face), shape.grid())) {
                const Vec3 middle = moved(middle_of(patch));
                for (std::size_t i = 0; i < patch.size(); ++i) {
                    const Vec3& next = patch[(i + 1) % patch.size()];
                    const Vec3 halfway = moved((patch[i] + next) / 2.0F);
                    surface.add({middle, moved(patch[i]), halfway});
                    surface.add({middle, halfway, moved(next)});
                }
            }
        }
    }
    return surface;
}

/// A sphere or capsule is stood for by its solid's hull, so that the two sides have the same facets.
std::vector<Hull> hulls_of(const RestShape& shape, const PieceList& pieces) {
    std::vector<Hull> hulls;
    HullBuilder builder;
    for (const ColliderPiece& piece : pieces.pieces()) {
        if (piece.radius_m <= 0) {
            hulls.push_back(builder.build(piece.points, 0.0F, static_cast<int>(piece.points.size())));
            continue;
        }
        const std::span<const ColliderPiece> authored = shape.authored.pieces();
        const auto original = std::ranges::find(authored, piece.source, &ColliderPiece::source);
        const std::span<const Vec3> centers = original->points;
        std::vector<Vec3> points = shape.solids[original - authored.begin()]->hull.points;
        for (Vec3& point : points) {
            const bool is_front = glm::distance(point, centers.front()) <= glm::distance(point, centers.back());
            point += is_front ? piece.points.front() - centers.front() : piece.points.back() - centers.back();
        }
        hulls.push_back(builder.build(points, lattice_unit_m, static_cast<int>(points.size())));
    }
    return hulls;
}

template <typename Visit>
void for_points_on(const Triangle& triangle, Visit visit) {
    const auto steps = [](const Vec3& from, const Vec3& to) {
        return static_cast<int>(std::clamp(std::ceil(glm::distance(from, to) / spacing_m), 1.0F, most_steps));
    };
    const auto share = [](int step, int count) { return static_cast<float>(step) / static_cast<float>(count); };
    const int rows = std::max(steps(triangle[0], triangle[1]), steps(triangle[0], triangle[2]));
    for (int row = 0; row <= rows; ++row) {
        const Vec3 from = glm::mix(triangle[0], triangle[1], share(row, rows));
        const Vec3 to = glm::mix(triangle[0], triangle[2], share(row, rows));
        for (int step = 0, count = steps(from, to); step <= count; ++step) {
            visit(glm::mix(from, to, share(step, count)));
        }
    }
}

/// Whether a point is inside a dented solid, or plainly within `reach_m` of one.
bool is_close(const Solid& solid, const Lattice& lattice, const Vec3& point, const Vec3& rest, float reach_m) {
    const Plane& plane =
        *std::ranges::max_element(solid.hull.planes, {}, [&](const Plane& p) { return p.height(rest); });
    if (plane.height(rest) <= 0) {
        return true;
    }
    const Vec3 foot = rest - plane.normal * plane.height(rest);
    return glm::distance(foot + lattice.sample(foot), point) <= reach_m && solid.hull.height(foot) < on_surface_m;
}

float farthest_excess_m(const RestShape& shape, const Lattice& lattice, std::span<const Hull> hulls, float worst_m) {
    SampledSurface surface = dented_surface(shape, lattice);
    const auto* latest = shape.solids.data();
    const auto measure = [&](const Vec3& point) {
        const Vec3 rest = find_rest_point(lattice, point);
        const auto is_near = [&](const auto& solid) { return is_close(*solid, lattice, point, rest, worst_m); };
        if (is_near(*latest)) {
            return;
        }
        if (const auto found = std::ranges::find_if(shape.solids, is_near); found != shape.solids.end()) {
            latest = &*found;
        } else {
            worst_m = surface.at_least(worst_m, point);
        }
    };
    for (const Hull& hull : hulls) {
        for (std::size_t face = 0; face < hull.planes.size(); ++face) {
            for_points_on(hull.face(face), measure);
        }
    }
    return worst_m;
}

float farthest_shortfall_m(const RestShape& shape, const Lattice& lattice, std::span<const Hull> hulls) {
    SampledSurface surface;
    for (const Hull& hull : hulls) {
        for (std::size_t face = 0; face < hull.planes.size(); ++face) {
            surface.add(hull.face(face));
        }
    }
    float worst_m = 0.0F;
    for (const Sample& sample : shape.samples) {
        const Vec3 point = sample.rest + lattice.sample(sample.rest);
        const auto covers = [&](const Hull& hull) {
            return std::ranges::all_of(hull.planes,
                                       [&](const Plane& plane) { return plane.height(point) < on_surface_m; });
        };
        if (std::ranges::none_of(hulls, covers)) {
            worst_m = surface.at_least(worst_m, point);
        }
    }
    return worst_m;
}

} // namespace

float measure_deviation_m(const RestShape& shape, const Lattice& lattice, const PieceList& pieces) {
    const std::vector<Hull> hulls = hulls_of(shape, pieces);
    return farthest_excess_m(shape, lattice, hulls,
                             std::max(farthest_shortfall_m(shape, lattice, hulls), on_surface_m));
}

} // namespace crushform::detail
