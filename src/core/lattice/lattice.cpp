#include "core/lattice/lattice.hpp"

#include "core/math/hash.hpp"
#include "core/math/quantize.hpp"

#include <glm/matrix.hpp>

#include <cstring>

namespace crushform::detail {
namespace {

/// Blends the nodes around a point.
struct Cell : CellPoint {
    Cell(const Grid& grid, const CellPoint& point) : CellPoint(point), row(grid.row_stride), column(grid.counts.y) {}

    /// The value on a face that starts at a node and runs along two steps.
    static float on_face(const std::int16_t* node, int step, float blend, int other_step, float other_blend) {
        const auto along = [&](const std::int16_t* from) { return glm::mix<float>(from[0], from[step], blend); };
        return glm::mix(along(node), along(node + other_step), other_blend);
    }

    [[nodiscard]] float value(const std::int16_t* plane) const {
        const std::int16_t* node = plane + index;
        return glm::mix(on_face(node, 1, within.y, column, within.z),
                        on_face(node + row, 1, within.y, column, within.z), within.x);
    }

    /// How much the value rises across the cell along each axis.
    [[nodiscard]] Vec3 rises(const std::int16_t* plane) const {
        const std::int16_t* node = plane + index;
        const auto rise = [&](int across, int step, float blend, int other_step, float other_blend) {
            return on_face(node + across, step, blend, other_step, other_blend) -
                   on_face(node, step, blend, other_step, other_blend);
        };
        return {rise(row, 1, within.y, column, within.z), rise(1, column, within.z, row, within.x),
                rise(column, row, within.x, 1, within.y)};
    }

    int row;
    int column;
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

void Lattice::copy_onto(const Grid& grid, const Lattice& other) {
    reset(grid);
    for (int axis = 0; axis < 3; ++axis) {
        copy_plane(other.grid(), other.plane(axis), grid, plane(axis));
    }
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
    return sample(grid_->locate(rest));
}

Vec3 Lattice::sample(const CellPoint& point) const {
    const Cell cell{*grid_, point};
    return Vec3{cell.value(plane(0)), cell.value(plane(1)), cell.value(plane(2))} * lattice_unit_m;
}

glm::mat3 Lattice::gradient(const Vec3& rest) const {
    const Cell cell{*grid_, grid_->locate(rest)};
    const auto slopes = [&](int axis) { return cell.rises(plane(axis)) * lattice_unit_m / grid_->cell; };
    return glm::mat3{1.0F} + glm::transpose(glm::mat3{slopes(0), slopes(1), slopes(2)});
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
