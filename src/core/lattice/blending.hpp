#pragma once

#include "core/lattice/grid.hpp"

namespace crushform::detail {

/// What `value_of` gives for each node's index, blended at a rest position or at the nearest point of the grid.
template <typename ValueOf>
auto blend_nodes(const Grid& grid, const Vec3& rest, ValueOf value_of) {
    const CellPoint point = grid.locate(rest);
    decltype(value_of(0)) sum{};
    for (int corner = 0; corner < 8; ++corner) {
        const glm::bvec3 is_far{(corner & 1) != 0, (corner & 2) != 0, (corner & 4) != 0};
        const Vec3 shares = glm::mix(1.0F - point.within, point.within, is_far);
        sum += value_of(point.index + grid.index(glm::ivec3{is_far})) * (shares.x * shares.y * shares.z);
    }
    return sum;
}

/// The one node that is nearest to a rest position.
inline int nearest_node(const Grid& grid, const Vec3& rest) {
    return grid.index(glm::ivec3{glm::clamp(grid.coordinates(rest) + 0.5F, Vec3{0.0F}, Vec3{grid.counts - 1})});
}

/// The block that holds one node.
inline NodeRange range_of(const Grid& grid, int index) {
    const int row = index / grid.row_stride;
    const int place = index % grid.row_stride;
    return {row, row + 1, place, place + 1};
}

} // namespace crushform::detail
