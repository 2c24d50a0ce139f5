#pragma once

#include "core/lattice/lattice.hpp"
#include "core/math/quantize.hpp"

namespace crushform::detail {

struct PointMotion {
    Vec3 displacement;
    glm::mat3 gradient;
};

/// `Lattice::sample` and `Lattice::gradient` in one pass, but true outside the lattice too, where nothing stretches.
inline PointMotion motion_at(const Lattice& lattice, const Vec3& rest) {
    const Grid& grid = lattice.grid();
    const Vec3 coordinates = grid.coordinates(rest);
    glm::ivec3 node;
    Vec3 fraction;
    Vec3 slope;
    for (int axis = 0; axis < 3; ++axis) {
        const float inside = clamp_or_low(coordinates[axis], 0.0F, static_cast<float>(grid.counts[axis] - 1));
        node[axis] = std::min(static_cast<int>(inside), grid.counts[axis] - 2);
        fraction[axis] = inside - static_cast<float>(node[axis]);
        slope[axis] = inside == coordinates[axis] ? lattice_unit_m / grid.cell[axis] : 0.0F;
    }
    const glm::ivec3 steps = grid.steps();
    const int first = grid.index(node);
    const auto edge = [&](int index) {
        const Vec3 low{lattice.units(index)};
        const Vec3 across = Vec3{lattice.units(index + steps.x)} - low;
        return std::pair{low + across * fraction.x, across};
    };
    const auto face = [&](int index) {
        const auto [low, low_across] = edge(index);
        const auto [high, high_across] = edge(index + steps.y);
        return glm::mat3{low + (high - low) * fraction.y, glm::mix(low_across, high_across, fraction.y), high - low};
    };
    const glm::mat3 behind = face(first);
    const glm::mat3 along = face(first + steps.z) - behind;
    const glm::mat3 here = behind + along * fraction.z;
    return {here[0] * lattice_unit_m,
            glm::mat3{1.0F} + glm::mat3{here[1] * slope.x, here[2] * slope.y, along[0] * slope.z}};
}

} // namespace crushform::detail
