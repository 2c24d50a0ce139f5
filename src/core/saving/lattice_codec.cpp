#include "core/saving/lattice_codec.hpp"

#include "core/saving/compression.hpp"

namespace crushform::detail {
namespace {

/// The value that completes a parallelogram with three nodes that come earlier.
int predict(const Grid& grid, const std::int16_t* plane, const glm::ivec3& node) {
    const auto at = [&](int back_x, int back_y) {
        return node.x >= back_x && node.y >= back_y ? plane[grid.index(node - glm::ivec3{back_x, back_y, 0})] : 0;
    };
    return at(1, 0) + at(0, 1) - at(1, 1);
}

std::size_t value_count(const Grid& grid) {
    return static_cast<std::size_t>(3) * grid.counts.x * grid.row_length;
}

} // namespace

// Differences are zigzagged, and all their low bytes come before all their high bytes, which are then mostly zero.

Bytes compress_lattice(const Lattice& lattice) {
    const Grid& grid = lattice.grid();
    const std::size_t count = value_count(grid);
    Bytes raw(2 * count);
    std::size_t next = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const std::int16_t* plane = lattice.plane(axis);
        grid.for_each_node([&](const glm::ivec3& node) {
            const auto difference = static_cast<std::int16_t>(plane[grid.index(node)] - predict(grid, plane, node));
            const auto zigzag = static_cast<unsigned>(difference < 0 ? -2 * difference - 1 : 2 * difference);
            raw[next] = static_cast<std::byte>(zigzag);
            raw[count + next++] = static_cast<std::byte>(zigzag >> 8U);
        });
    }
    return compress(raw, 2);
}

bool decompress_lattice(std::span<const std::byte> bytes, Lattice& lattice) {
    const Grid& grid = lattice.grid();
    const std::size_t count = value_count(grid);
    Bytes raw(2 * count);
    if (!decompress(bytes, raw)) {
        return false;
    }
    bool in_range = true;
    std::size_t next = 0;
    for (int axis = 0; axis < 3; ++axis) {
        std::int16_t* plane = lattice.plane(axis);
        grid.for_each_node([&](const glm::ivec3& node) {
            const int zigzag = std::to_integer<int>(raw[next]) + 256 * std::to_integer<int>(raw[count + next]);
            ++next;
            const int difference = zigzag % 2 == 0 ? zigzag / 2 : -(zigzag + 1) / 2;
            const auto value = static_cast<std::int16_t>(predict(grid, plane, node) + difference);
            plane[grid.index(node)] = value;
            in_range = in_range && static_cast<float>(std::abs(value)) * lattice_unit_m <= grid.range[axis];
        });
    }
    return in_range;
}

} // namespace crushform::detail
