#pragma once

#include "core/lattice/lattice.hpp"

namespace crushform::detail {

struct PointMotion {
    Vec3 displacement;
    glm::mat3 gradient;
};

/// `Lattice::sample` and `Lattice::gradient` in one pass, but true outside the lattice too, where nothing stretches.
inline PointMotion motion_at(const Lattice& lattice, const CellPoint& point) {
    const Grid& grid = lattice.grid();
    const Vec3 slope = Vec3{point.is_inside} * lattice_unit_m / grid.cell;
    const Vec3& within = point.within;
    // One axis of the displacement, and how it rises across the cell.
    const auto read = [&](const std::int16_t* plane) {
        const auto edge = [&](const std::int16_t* node) {
            const float across = node[grid.row_stride] - node[0];
            return Vec2{node[0] + across * within.x, across};
        };
        const auto face = [&](const std::int16_t* node) {
            const Vec2 low = edge(node);
            const Vec2 rise = edge(node + 1) - low;
            return Vec3{low + rise * within.y, rise.x};
        };
        const Vec3 behind = face(plane + point.index);
        const Vec3 along = face(plane + point.index + grid.counts.y) - behind;
        return Vec4{behind + along * within.z, along.x};
    };
    const Vec4 x = read(lattice.plane(0));
    const Vec4 y = read(lattice.plane(1));
    const Vec4 z = read(lattice.plane(2));
    return {Vec3{x.x, y.x, z.x} * lattice_unit_m,
            {Vec3{1, 0, 0} + Vec3{x.y, y.y, z.y} * slope.x, Vec3{0, 1, 0} + Vec3{x.z, y.z, z.z} * slope.y,
             Vec3{0, 0, 1} + Vec3{x.w, y.w, z.w} * slope.z}};
}

} // namespace crushform::detail
