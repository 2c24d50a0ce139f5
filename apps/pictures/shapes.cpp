#include "pictures/shapes.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

namespace crushform::pictures {
namespace {

constexpr float pi = std::numbers::pi_v<float>;
/// A point nearer than this to the hull so far does not extend it.
constexpr double flat_m = 1e-6;

using Triangle = std::array<std::size_t, 3>;

/// Grows a tetrahedron by one point at a time.
class Hull {
public:
    explicit Hull(std::span<const Vec3> points) : points_(points.begin(), points.end()) {
        if (points.size() < 4) {
            return;
        }
        const std::size_t a = farthest([&](std::size_t at) { return points_[at].x; });
        const std::size_t b = farthest([&](std::size_t at) { return glm::distance(points_[at], points_[a]); });
        const std::size_t c = farthest([&](std::size_t at) { return glm::length(area({a, b, at})); });
        const std::size_t d = farthest([&](std::size_t at) { return std::abs(height({a, b, c}, at)); });
        if (std::abs(height({a, b, c}, d)) > flat_m) {
            faces = {{a, b, c}, {a, c, b}};
            add(d);
            for (std::size_t point = 0; point < points_.size(); ++point) {
                add(point);
            }
        }
    }

    [[nodiscard]] glm::dvec3 area(const Triangle& face) const {
        return glm::cross(points_[face[1]] - points_[face[0]], points_[face[2]] - points_[face[0]]);
    }

    std::vector<Triangle> faces;

private:
    template <typename Measure>
    [[nodiscard]] std::size_t farthest(Measure measure) const {
        std::size_t best = 0;
        for (std::size_t point = 1; point < points_.size(); ++point) {
            best = measure(point) > measure(best) ? point : best;
        }
        return best;
    }

    [[nodiscard]] double height(const Triangle& face, std::size_t point) const {
        return glm::dot(glm::normalize(area(face)), points_[point] - points_[face[0]]);
    }

    void add(std::size_t point) {
        std::set<std::pair<std::size_t, std::size_t>> horizon;
        std::erase_if(faces, [&](const Triangle& face) {
            const bool is_seen = height(face, point) > flat_m;
            for (std::size_t side = 0; is_seen && side < 3; ++side) {
                if (horizon.erase({face[(side + 1) % 3], face[side]}) == 0) {
                    horizon.emplace(face[side], face[(side + 1) % 3]);
                }
            }
            return is_seen;
        });
        for (const auto& [from, to] : horizon) {
            faces.push_back({from, to, point});
        }
    }

    std::vector<glm::dvec3> points_;
};

void add_ring(ConvexPiece& points, float y, float radius, int count) {
    for (int index = 0; index < count; ++index) {
        const float angle = 2.0F * pi * static_cast<float>(index) / static_cast<float>(count);
        points.emplace_back(radius * std::cos(angle), y, radius * std::sin(angle));
    }
}

ConvexPiece box_corners(const Vec3& half) {
    ConvexPiece points(8);
    for (int corner = 0; corner < 8; ++corner) {
        points[corner] = glm::mix(-half, half, Vec3{corner & 1, (corner >> 1) & 1, corner >> 2});
    }
    return points;
}

} // namespace

Mesh hull_mesh(std::span<const Vec3> points) {
    const Hull hull{points};
    Mesh mesh;
    for (const Triangle& face : hull.faces) {
        for (const std::size_t corner : face) {
            mesh.indices.push_back(static_cast<std::uint32_t>(mesh.positions.size()));
            mesh.positions.push_back(points[corner]);
            mesh.normals.emplace_back(glm::normalize(hull.area(face)));
        }
    }
    return mesh;
}

Model prop_model(PropShape shape, const Vec4& color) {
    ConvexPiece points;
    if (shape == PropShape::box) {
        points = box_corners(Vec3{1.0F});
    } else {
        add_ring(points, -1.0F, 1.0F, 48);
        add_ring(points, 1.0F, 1.0F, 48);
    }
    Mesh mesh = hull_mesh(points);
    mesh.material = 0;
    for (std::size_t index = 0; shape == PropShape::cylinder && index < mesh.positions.size(); ++index) {
        if (std::abs(mesh.normals[index].y) < 0.5F) {
            mesh.normals[index] = mesh.positions[index] * Vec3{1.0F, 0.0F, 1.0F};
        }
    }
    const AlphaMode mode = color.a < 1.0F ? AlphaMode::blend : AlphaMode::opaque;
    return {.meshes = {mesh}, .materials = {{.base_color = color, .roughness = 0.75F, .alpha_mode = mode}}};
}

Model pieces_model(std::span<const ConvexPiece> pieces, float opacity) {
    Model model;
    for (const ConvexPiece& piece : pieces) {
        // Steps of the golden angle keep neighbors in the list far apart in hue.
        const float hue = 2.39996F * static_cast<float>(model.meshes.size()) + 3.4F;
        const Vec3 color = 0.42F + 0.38F * glm::cos(hue + Vec3{0.0F, 1.0F, 2.0F} * (2.0F * pi / 3.0F));
        model.meshes.push_back(hull_mesh(piece));
        model.meshes.back().material = static_cast<int>(model.materials.size());
        model.materials.push_back({.base_color = {color, opacity},
                                   .roughness = 0.45F,
                                   .alpha_mode = opacity < 1.0F ? AlphaMode::blend : AlphaMode::opaque});
    }
    return model;
}

ConvexPiece collider_piece(const ColliderDef& collider) {
    ConvexPiece points;
    if (collider.kind == ColliderKind::box) {
        points = box_corners(collider.half_extents);
    } else if (collider.kind == ColliderKind::hull) {
        points = collider.points;
    } else {
        const float half_height = collider.kind == ColliderKind::capsule ? collider.half_height_m : 0.0F;
        for (int ring = 0; ring <= 4; ++ring) {
            const float latitude = pi / 8.0F * static_cast<float>(ring);
            for (const float end : {-1.0F, 1.0F}) {
                add_ring(points, end * (half_height + collider.radius_m * std::sin(latitude)),
                         collider.radius_m * std::cos(latitude), ring < 4 ? 16 : 1);
            }
        }
    }
    for (Vec3& point : points) {
        point = collider.pose.apply(point);
    }
    return points;
}

ConvexPiece collider_piece(const ColliderPiece& piece) {
    if (piece.radius_m <= 0.0F) {
        return {piece.points.begin(), piece.points.end()};
    }
    ConvexPiece points;
    for (const Vec3& center : piece.points) {
        const ColliderDef ball{.kind = ColliderKind::sphere, .pose = {center}, .radius_m = piece.radius_m};
        std::ranges::copy(collider_piece(ball), std::back_inserter(points));
    }
    return points;
}

} // namespace crushform::pictures
