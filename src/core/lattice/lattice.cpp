#include "core/lattice/lattice.hpp"

#include "core/math/hash.hpp"
#include "core/math/quantize.hpp"

#include <array>
#include <cstring>

namespace crushform::detail {
namespace {

/// The displacements at the corners of the cell that holds a point, indexed by x + 2y + 4z, and where in it the
/// point lies.
struct Cell {
    std::array<Vec3, 8> corners;
    Vec3 fraction;

    Cell(const Lattice& lattice, const Vec3& rest) {
        const Grid& grid = lattice.grid();
        const Vec3 coordinates = grid.coordinates(rest);
        glm::ivec3 node;
        for (int axis = 0; axis < 3; ++axis) {
            const float inside = clamp_or_low(coordinates[axis], 0.0F, static_cast<float>(grid.counts[axis] - 1));
            node[axis] = std::min(static_cast<int>(inside), grid.counts[axis] - 2);
            fraction[axis] = inside - static_cast<float>(node[axis]);
        }
        for (int corner = 0; corner < 8; ++corner) {
            corners[corner] =
                lattice.displacement(grid.index(node + glm::ivec3{corner & 1, (corner >> 1) & 1, corner >> 2}));
        }
    }

    /// The value on the cell's low or high face across `axis`.
    [[nodiscard]] Vec3 on_face(int axis, int side) const {
        const int first = (axis + 1) % 3;
        const int second = (axis + 2) % 3;
        const auto along_first = [&](int base) {
            return glm::mix(corners[base], corners[base + (1 << first)], fraction[first]);
        };
        const int base = side << axis;
        return glm::mix(along_first(base), along_first(base + (1 << second)), fraction[second]);
    }
};

} // namespace

void Lattice::reserve(int rows, int row_length) {
    // A margin is as long as a column of nodes, which is at most half a row.
    values_.reserve(static_cast<std::size_t>(3 * rows + 2) * round_up_to_lanes(row_length));
}

void Lattice::reset(const Grid& grid) {
    grid_ = &grid;
    values_.assign(3 * grid.plane_size() + 2 * grid.margin, 0);
}

void Lattice::copy_from(const Lattice& other) {
    grid_ = other.grid_;
    values_.resize(other.values_.size());
    std::copy(other.values_.begin(), other.values_.end(), values_.begin());
}

void Lattice::set_units(int index, const glm::ivec3& units) {
    for (int axis = 0; axis < 3; ++axis) {
        plane(axis)[index] = static_cast<std::int16_t>(units[axis]);
    }
}

void Lattice::set_displacement(int index, const Vec3& displacement) {
    for (int axis = 0; axis < 3; ++axis) {
        const float inside = clamp_or_low(displacement[axis], -grid_->range[axis], grid_->range[axis]);
        plane(axis)[index] = quantize<std::int16_t>(inside, lattice_unit_m);
    }
}

Vec3 Lattice::sample(const Vec3& rest) const {
    const Cell cell{*this, rest};
    return glm::mix(cell.on_face(0, 0), cell.on_face(0, 1), cell.fraction.x);
}

glm::mat3 Lattice::gradient(const Vec3& rest) const {
    const Cell cell{*this, rest};
    glm::mat3 gradient{1.0F};
    for (int axis = 0; axis < 3; ++axis) {
        gradient[axis] += (cell.on_face(axis, 1) - cell.on_face(axis, 0)) / grid_->cell[axis];
    }
    return gradient;
}

bool Lattice::is_undamaged() const {
    // Each value equals the next, and the first is a margin's zero. This way the library's vector code does the work.
    return std::memcmp(values_.data(), values_.data() + 1, (values_.size() - 1) * sizeof(values_[0])) == 0;
}

std::uint64_t hash_lattice(const Grid& grid, const Lattice* lattice) {
    Hash hash;
    grid.for_each_node([&](const glm::ivec3& node) {
        const glm::ivec3 units = lattice != nullptr ? lattice->units(grid.index(node)) : glm::ivec3{0};
        const auto bits = [&](int axis) { return std::uint64_t{static_cast<std::uint16_t>(units[axis])}; };
        hash.add(bits(0) | bits(1) << 16U | bits(2) << 32U);
    });
    return hash.value();
}

} // namespace crushform::detail
