#include "core/colliders/dented_shape.hpp"

#include "core/colliders/motion.hpp"

namespace crushform::detail {
namespace {

Vec3 turn_normal(const glm::mat3& gradient, const Vec3& normal) {
    const Vec3 turned = glm::cross(gradient[1], gradient[2]) * normal.x +
                        glm::cross(gradient[2], gradient[0]) * normal.y +
                        glm::cross(gradient[0], gradient[1]) * normal.z;
    return glm::dot(turned, turned) > 1e-12F ? glm::normalize(turned) : normal;
}

} // namespace

DentedShape::DentedShape(const RestShape& shape) : rest_(shape) {
    lattice_.reset(shape.grid());
    points_.reserve(shape.samples.size());
    normals_.reserve(shape.samples.size());
    for (const Sample& sample : shape.samples) {
        points_.push_back(sample.rest);
        normals_.push_back(sample.is_exposed ? turn_normal(glm::mat3{1.0F}, sample.normal) : Vec3{0.0F});
    }
}

void DentedShape::follow(const Lattice& lattice) {
    const Grid& grid = lattice.grid();
    moved_nodes_.clear();
    moved_points_.clear();
    shifted_.assign(points_.size(), false);
    Places moved;
    grid.for_each_node([&](const glm::ivec3& node) {
        if (lattice.units(grid.index(node)) != lattice_.units(grid.index(node))) {
            moved_nodes_.push_back(2 * node);
            moved.include(2 * node);
        }
    });
    lattice_.copy_from(lattice);
    const Places reached = moved.with_neighbors();
    for (std::size_t i = 0; i < points_.size(); ++i) {
        const Sample& sample = rest_.samples[i];
        if (!reached.contains(sample.place)) {
            continue;
        }
        const PointMotion motion = motion_at(lattice, sample.rest);
        const Vec3 point = sample.rest + motion.displacement;
        if (sample.is_exposed) {
            const Vec3 normal = turn_normal(motion.gradient, sample.normal);
            if (point != points_[i] || normal != normals_[i]) {
                moved_points_.push_back(points_[i]);
                moved_points_.push_back(point);
            }
            normals_[i] = normal;
        }
        shifted_[i] = point != points_[i];
        points_[i] = point;
    }
}

bool DentedShape::has_changed(const Places& places, const Bounds& bounds) const {
    const Places reached = places.with_neighbors();
    return std::ranges::any_of(moved_nodes_, [&](const glm::ivec3& place) { return reached.contains(place); }) ||
           std::ranges::any_of(moved_points_, [&](const Vec3& point) { return contains(bounds, point); });
}

} // namespace crushform::detail
