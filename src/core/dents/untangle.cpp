#include "core/dents/untangle.hpp"

namespace crushform::detail {
namespace {

constexpr int easing_passes = 12;
constexpr int reverting_passes = 40;
/// Easing aims well past the least volume, so that mending one corner seldom spoils the last.
constexpr float eased_volume = 0.09F;
constexpr float needs_easing_volume = 2.0F * least_corner_volume;
/// The farthest that one easing moves a node, in cells.
constexpr float largest_nudge = 0.3F;

/// A node and its six neighbors, in lattice coordinates relative to the node's rest.
class Star {
public:
    Star(const Lattice& lattice, int index) : index_(index) {
        const Grid& grid = lattice.grid();
        const glm::ivec3 node = grid.node_at(index);
        const Vec3 per_unit = lattice_unit_m / grid.cell;
        center_ = Vec3{lattice.units(index)} * per_unit;
        for (int arm = 0; arm < 6; ++arm) {
            const int axis = arm / 2;
            const int way = arm % 2 * 2 - 1;
            const bool exists = node[axis] + way >= 0 && node[axis] + way < grid.counts[axis];
            neighbors_[arm] = exists ? index + way * grid.steps()[axis] : -1;
            if (exists) {
                tips_[arm] = Vec3{lattice.units(neighbors_[arm])} * per_unit;
                tips_[arm][axis] += static_cast<float>(way);
            }
        }
    }

    /// Moves the four nodes of each squashed corner along the gradient of its volume.
    void ease() {
        for (int corner = 0; corner < 8; ++corner) {
            const std::array arms{corner & 1, 2 + ((corner >> 1) & 1), 4 + (corner >> 2)};
            if (neighbors_[arms[0]] < 0 || neighbors_[arms[1]] < 0 || neighbors_[arms[2]] < 0) {
                continue;
            }
            const float sign = (arms[0] + arms[1] + arms[2]) % 2 == 1 ? 1.0F : -1.0F;
            const std::array edges{tips_[arms[0]] - center_, tips_[arms[1]] - center_, tips_[arms[2]] - center_};
            const float volume = sign * glm::dot(edges[0], glm::cross(edges[1], edges[2]));
            if (volume >= needs_easing_volume) {
                continue;
            }
            const std::array slopes{sign * glm::cross(edges[1], edges[2]), sign * glm::cross(edges[2], edges[0]),
                                    sign * glm::cross(edges[0], edges[1])};
            const Vec3 center_slope = -(slopes[0] + slopes[1] + slopes[2]);
            float squared = glm::dot(center_slope, center_slope) + 1e-6F;
            for (const Vec3& slope : slopes) {
                squared += glm::dot(slope, slope);
            }
            const float step = std::min((eased_volume - volume) / squared, largest_nudge / std::sqrt(squared));
            center_ += center_slope * step;
            for (int axis = 0; axis < 3; ++axis) {
                tips_[arms[axis]] += slopes[axis] * step;
            }
        }
    }

    /// Calls `visit` with the index of each node and its displacement in cells.
    template <typename Visit>
    void for_each(Visit visit) const {
        visit(index_, center_);
        for (int arm = 0; arm < 6; ++arm) {
            if (neighbors_[arm] >= 0) {
                Vec3 moved = tips_[arm];
                moved[arm / 2] -= static_cast<float>(arm % 2 * 2 - 1);
                visit(neighbors_[arm], moved);
            }
        }
    }

private:
    int index_;
    std::array<int, 6> neighbors_{};
    Vec3 center_;
    std::array<Vec3, 6> tips_{};
};

NodeRange block_of(const Grid& grid, int index) {
    const int row = index / grid.row_stride;
    const int begin = index % grid.row_stride / max_lanes * max_lanes;
    return {row, row + 1, begin, begin + max_lanes};
}

void ease(Lattice& lattice, int index, float limit_m) {
    Star star{lattice, index};
    star.ease();
    star.for_each([&](int node, const Vec3& cells) {
        const Vec3 displacement = cells * lattice.grid().cell;
        if (glm::dot(displacement, displacement) <= limit_m * limit_m ||
            glm::length(displacement) <= glm::length(lattice.displacement(node))) {
            lattice.set_displacement(node, displacement);
        }
    });
}

void revert(Lattice& lattice, const Lattice& before, int index) {
    Star{lattice, index}.for_each([&](int node, const Vec3&) { lattice.set_units(node, before.units(node)); });
}

} // namespace

bool Untangler::is_sound(const Kernel& kernel, const Lattice& lattice) {
    kernel.find_inverted(lattice, lattice.grid().all(), inverted_);
    return inverted_.empty();
}

template <typename Mend>
bool Untangler::mend_until_sound(const Kernel& kernel, const Lattice& lattice, int passes, NodeRange& changed,
                                 Mend mend) {
    const Grid& grid = lattice.grid();
    NodeRange touched = changed;
    for (int pass = 0;; ++pass) {
        kernel.find_inverted(lattice, grid.around(touched), inverted_);
        if (inverted_.empty() || pass == passes) {
            return inverted_.empty();
        }
        NodeRange centers;
        for (const int index : inverted_) {
            mend(index);
            centers.include(block_of(grid, index));
        }
        touched = grid.around(centers);
        changed.include(touched);
    }
}

bool Untangler::ease_open(const Kernel& kernel, Lattice& lattice, NodeRange& changed, float limit_m) {
    return mend_until_sound(kernel, lattice, easing_passes, changed, [&](int index) { ease(lattice, index, limit_m); });
}

NodeRange Untangler::untangle(const Kernel& kernel, Lattice& lattice, const Lattice& before, NodeRange changed,
                              float limit_m) {
    if (ease_open(kernel, lattice, changed, limit_m) ||
        mend_until_sound(kernel, lattice, reverting_passes, changed,
                         [&](int index) { revert(lattice, before, index); })) {
        return changed;
    }
    lattice.copy_from(before);
    return {};
}

} // namespace crushform::detail
