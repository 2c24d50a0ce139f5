#include "rays.hpp"

#include <glm/mat3x3.hpp>

#include <algorithm>

namespace crushform::test {
namespace {

/// Twice the signed area of the triangle a, b, p, seen along z. Swapping a and b negates it exactly, so that no ray
/// slips between two triangles.
double area(const Vec3& a, const Vec3& b, const Vec3& p) {
    const glm::dvec3 to_a = a - p;
    const glm::dvec3 to_b = b - p;
    return to_a.x * to_b.y - to_a.y * to_b.x;
}

} // namespace

std::vector<Ray> cast_rays(const Model& model, const Vec3& direction, float spacing) {
    const Vec3 across = glm::normalize(glm::cross(Vec3{0.1F, 1.0F, 0.2F}, direction));
    const glm::mat3 axes{across, glm::cross(direction, across), direction};
    Bounds bounds;
    for (const Mesh& mesh : model.meshes) {
        for (const Vec3& position : mesh.positions) {
            bounds.include(position * axes);
        }
    }
    const glm::ivec2 count{bounds.size() / spacing + 2.0F};
    std::vector<Ray> rays(static_cast<std::size_t>(count.x) * count.y);
    for (int i = 0; i < count.x * count.y; ++i) {
        rays[i].direction = direction;
        rays[i].origin = axes * (bounds.min + Vec3{glm::ivec3{i % count.x, i / count.x, 0}} * spacing);
    }
    for (std::size_t index = 0; index < model.meshes.size(); ++index) {
        const Mesh& mesh = model.meshes[index];
        const auto corner = [&](std::size_t i) {
            return (mesh.positions[mesh.indices[i]] * axes - bounds.min) / spacing;
        };
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            const Vec3 a = corner(i);
            const Vec3 b = corner(i + 1);
            const Vec3 c = corner(i + 2);
            const glm::ivec2 first{glm::min(a, glm::min(b, c))};
            const glm::ivec2 last{glm::max(a, glm::max(b, c))};
            for (int y = first.y; y <= last.y; ++y) {
                for (int x = first.x; x <= last.x; ++x) {
                    const Vec3 p{x, y, 0};
                    const glm::dvec3 areas{area(b, c, p), area(c, a, p), area(a, b, p)};
                    const double whole = areas.x + areas.y + areas.z;
                    const Vec3 weights{areas / whole};
                    if (weights.x >= 0.0F && weights.y >= 0.0F && weights.z >= 0.0F) {
                        rays[y * count.x + x].hits.push_back(
                            {static_cast<int>(index), glm::dot(weights, Vec3{a.z, b.z, c.z}) * spacing, whole > 0.0});
                    }
                }
            }
        }
    }
    for (Ray& ray : rays) {
        std::ranges::sort(ray.hits, {}, &RayHit::distance);
    }
    return rays;
}

std::optional<float> entry_into(const Bounds& box, const Ray& ray) {
    const Vec3 to_min = (box.min - ray.origin) / ray.direction;
    const Vec3 to_max = (box.max - ray.origin) / ray.direction;
    const Vec3 enters = glm::min(to_min, to_max);
    const Vec3 leaves = glm::max(to_min, to_max);
    const float entry = std::max({enters.x, enters.y, enters.z});
    return entry < std::min({leaves.x, leaves.y, leaves.z}) ? std::optional{entry} : std::nullopt;
}

} // namespace crushform::test
