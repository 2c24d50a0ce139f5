#pragma once

#include "core/colliders/rest_shape.hpp"

namespace crushform::detail {

/// Where the latest lattice takes the samples of a rest shape, and what differs from the lattice before.
class DentedShape {
public:
    explicit DentedShape(const RestShape& shape);

    /// Costs in proportion to what has changed.
    void follow(const Lattice& lattice);

    [[nodiscard]] const RestShape& rest() const { return rest_; }
    [[nodiscard]] const Lattice& lattice() const { return lattice_; }
    [[nodiscard]] const Vec3& point(int sample) const { return points_[sample]; }
    /// Only an exposed sample has one.
    [[nodiscard]] const Vec3& normal(int sample) const { return normals_[sample]; }

    /// Whether the latest `follow` moved it.
    [[nodiscard]] bool has_shifted(int sample) const { return shifted_[sample] != 0; }
    /// Whether the latest `follow` moved a node that shapes these places, or moved an exposed sample into, out of or
    /// within these bounds.
    [[nodiscard]] bool has_changed(const Places& places, const Bounds& bounds) const;

private:
    const RestShape& rest_;
    Lattice lattice_{std::pmr::new_delete_resource()};
    std::vector<Vec3> points_;
    std::vector<Vec3> normals_;
    std::vector<std::uint8_t> shifted_;
    std::vector<glm::ivec3> moved_nodes_;
    /// The old and new positions of the exposed samples that moved or turned.
    std::vector<Vec3> moved_points_;
};

} // namespace crushform::detail
