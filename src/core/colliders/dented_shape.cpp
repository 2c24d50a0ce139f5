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

DentedShape::DentedShape(const RestShape& shape, const Lattice& lattice, const Lattice* earlier)
    : rest_(shape), lattice_(lattice), points_(shape.samples.size()), normals_(shape.samples.size()),
      shifted_(shape.samples.size()) {
    const std::vector<std::uint8_t> cells = earlier != nullptr ? find_moved_nodes(*earlier) : decltype(cells){};
    for (std::size_t i = 0; i < points_.size(); ++i) {
        const Sample& sample = shape.samples[i];
        if (sample.is_exposed) {
            const PointMotion motion = motion_at(lattice, sample.cell);
            points_[i] = sample.rest + motion.displacement;
            normals_[i] = turn_normal(motion.gradient, sample.normal);
        } else {
            points_[i] = sample.rest + lattice.sample(sample.cell);
        }
        shifted_[i] = earlier != nullptr ? cells[sample.cell.index] : 0;
        if (earlier != nullptr && shifted_[i] != 0 && sample.is_exposed) {
            moved_points_.push_back(sample.rest + motion_at(*earlier, sample.cell).displacement);
            moved_points_.push_back(points_[i]);
        }
    }
}

std::vector<std::uint8_t> DentedShape::find_moved_nodes(const Lattice& earlier) {
    const Grid& grid = lattice_.grid();
    std::vector<std::uint8_t> cells(grid.plane_size());
    grid.for_each_node([&](const glm::ivec3& node) {
        if (lattice_.units(grid.index(node)) != earlier.units(grid.index(node))) {
            moved_nodes_.push_back(2 * node);
            cells[grid.index(node)] = 1;
        }
    });
    for (const int step : {1, grid.counts.y, grid.row_stride}) {
        for (int index = 0; index + step < grid.plane_size(); ++index) {
            cells[index] |= cells[index + step];
        }
    }
    return cells;
}

bool DentedShape::has_changed(const Places& places, const Bounds& bounds) const {
    const Places reached = places.with_neighbors();
    return std::ranges::any_of(moved_nodes_, [&](const glm::ivec3& place) { return reached.contains(place); }) ||
           std::ranges::any_of(moved_points_, [&](const Vec3& point) { return contains(bounds, point); });
}

} // namespace crushform::detail
