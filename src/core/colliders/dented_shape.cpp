#include "core/colliders/dented_shape.hpp"

namespace crushform::detail {
namespace {

/// A cell's corners, and what they give at one point of it. Vectors of four let the compiler use whole registers.
class Blend {
public:
    Blend(const Vec4* low, const glm::ivec3& steps, const Vec3& within) : within_(within) {
        for (int edge = 0; edge < 4; ++edge) {
            const Vec4* from = low + (edge & 1) * steps.y + (edge >> 1) * steps.z;
            rises_[edge] = from[steps.x] - from[0];
            edges_[edge] = from[0] + rises_[edge] * within.x;
        }
    }

    [[nodiscard]] Vec3 displacement() const { return Vec3{over_face(edges_)}; }

    /// `slope` is one over the cell's size, or 0 along an axis on which the point is outside the lattice.
    [[nodiscard]] Vec3 turn(const Vec3& normal, const Vec3& slope) const {
        const Vec3 x{Vec4{1, 0, 0, 0} + over_face(rises_) * slope.x};
        const Vec3 y{Vec4{0, 1, 0, 0} + between(edges_[1] - edges_[0], edges_[3] - edges_[2], within_.z) * slope.y};
        const Vec3 z{Vec4{0, 0, 1, 0} + between(edges_[2] - edges_[0], edges_[3] - edges_[1], within_.y) * slope.z};
        const Vec3 turned = glm::cross(y, z * normal.x - x * normal.z) + glm::cross(z, x) * normal.y;
        return glm::dot(turned, turned) > 1e-12F ? glm::normalize(turned) : normal;
    }

private:
    static Vec4 between(const Vec4& from, const Vec4& to, float share) { return from + (to - from) * share; }
    [[nodiscard]] Vec4 over_face(const std::array<Vec4, 4>& values) const {
        return between(between(values[0], values[1], within_.y), between(values[2], values[3], within_.y), within_.z);
    }

    Vec3 within_;
    std::array<Vec4, 4> edges_;
    std::array<Vec4, 4> rises_;
};

} // namespace

DentedShape::DentedShape(const RestShape& shape) : rest_(shape) {
    lattice_.reset(shape.grid());
    const std::array still{Vec4{0.0F}};
    points_.reserve(shape.samples.size());
    normals_.reserve(shape.samples.size());
    for (const Sample& sample : shape.samples) {
        points_.push_back(sample.rest);
        normals_.push_back(sample.is_exposed
                               ? Blend{still.data(), {0, 0, 0}, Vec3{0.0F}}.turn(sample.normal, Vec3{0.0F})
                               : Vec3{0.0F});
    }
}

void DentedShape::follow(const Lattice& lattice) {
    const Grid& grid = lattice.grid();
    moved_nodes_.clear();
    moved_points_.clear();
    shifted_.assign(points_.size(), 0);
    // Both are indexed as the lattice is, a cell by its lowest node.
    std::vector<Vec4> nodes(grid.plane_size());
    std::vector<std::uint8_t> is_bent(grid.plane_size());
    const glm::ivec3 steps = grid.steps();
    grid.for_each_node([&](const glm::ivec3& node) {
        const int index = grid.index(node);
        nodes[index] = Vec4{lattice.displacement(index), 0.0F};
        if (lattice.units(index) != lattice_.units(index)) {
            moved_nodes_.push_back(2 * node);
            const glm::ivec3 back = glm::min(node, 1) * steps;
            for (const int cell : {index, index - back.x, index - back.z, index - back.x - back.z}) {
                is_bent[cell] = is_bent[cell - back.y] = 1;
            }
        }
    });
    lattice_.copy_from(lattice);
    for (std::size_t i = 0; i < points_.size(); ++i) {
        const Sample& sample = rest_.samples[i];
        if (is_bent[sample.cell] == 0) {
            continue;
        }
        const Blend blend{&nodes[sample.cell], steps, sample.within};
        const Vec3 point = sample.rest + blend.displacement();
        if (sample.is_exposed) {
            const Vec3 normal = blend.turn(sample.normal, Vec3{sample.is_inside} / grid.cell);
            if (point != points_[i] || normal != normals_[i]) {
                moved_points_.push_back(points_[i]);
                moved_points_.push_back(point);
            }
            normals_[i] = normal;
        }
        shifted_[i] = point != points_[i] ? 1 : 0;
        points_[i] = point;
    }
}

bool DentedShape::has_changed(const Places& places, const Bounds& bounds) const {
    const Places reached = places.with_neighbors();
    return std::ranges::any_of(moved_nodes_, [&](const glm::ivec3& place) { return reached.contains(place); }) ||
           std::ranges::any_of(moved_points_, [&](const Vec3& point) { return contains(bounds, point); });
}

} // namespace crushform::detail
