#include "core/rig/buckling.hpp"

#include "core/math/hash.hpp"
#include "core/math/quantize.hpp"

namespace crushform::detail {
namespace {

/// From -1 to 1, fixed for a node and a purpose.
float noise(int purpose, const glm::ivec3& node) {
    Hash hash;
    for (const int word : {purpose, node.x, node.y, node.z}) {
        hash.add(static_cast<std::uint64_t>(word));
    }
    return Random{hash.value()}.between(-1.0F, 1.0F);
}

float ramp(float value, float zero_at, float one_at) {
    return glm::clamp((value - zero_at) / (one_at - zero_at), 0.0F, 1.0F);
}

/// Straight sides and a sharp top, as a sheet that has given way along one line.
float peak(float value, float start, float top, float end) {
    return std::min(ramp(value, start, top), ramp(value, end, top));
}

/// A node as the patterns see it.
struct Place {
    glm::ivec3 node;
    Vec3 rest;
    /// From -1 to 1 across the body's width, and from 0 to 1 up its height.
    float side;
    float height;
    /// 1 at the upper skin and above it, falling to 0 well below it.
    float near_top;
};

Place place_of(const glm::ivec3& node, const Grid& grid, const Bounds& bounds, const Outline& top) {
    const Vec3 rest = grid.rest(node);
    const int middle = grid.counts.x / 2 * top.strips + node.z;
    const float skin = top.has(middle) ? top.point(middle).y : bounds.center().y;
    const float tall = bounds.size().y;
    return {.node = node,
            .rest = rest,
            .side = glm::clamp((rest.x - bounds.center().x) / (bounds.size().x / 2), -1.0F, 1.0F),
            .height = ramp(rest.y, bounds.min.y, bounds.max.y),
            .near_top = ramp(rest.y, skin - 0.3F * tall, skin - 0.08F * tall)};
}

/// Folds that alternate from node to node along `axis`, like a bellows, each of its own size.
float pleat(int purpose, const Place& place, int axis) {
    const float sign = place.node[axis] % 2 == 0 ? 1.0F : -1.0F;
    return 0.45F * sign + 0.55F * noise(purpose, place.node);
}

Vec3 fold_from_ends(const Place& place, const Grid& grid, const RigDef& def, const Bounds& bounds) {
    const bool front = place.rest.z > bounds.center().z;
    const float zone = front ? def.front_crumple_m : def.rear_crumple_m;
    const float depth = (front ? bounds.max.z - place.rest.z : place.rest.z - bounds.min.z) / zone;
    const float middle = 1.0F - place.side * place.side * place.side * place.side;
    const float tent = (front ? 0.25F : 0.17F) * zone * peak(depth, 0.14F, 0.5F, 1.05F) * place.near_top * middle;
    const float bulge = 0.05F * bounds.size().x * peak(depth, 0.0F, 0.4F, 0.95F) * place.side * std::abs(place.side);
    const float wrinkle = 0.26F * grid.cell.z;
    return {bulge + wrinkle * pleat(0, place, 2) * (0.3F + 0.7F * std::abs(place.side)),
            tent + 0.7F * wrinkle * pleat(1, place, 2) * (1.0F - 0.5F * place.near_top), 0.0F};
}

Vec3 fold_from_sides(const Place& place, const Grid& grid, const Bounds& bounds) {
    const float inboard = peak(std::abs(place.side), 0.0F, 0.45F, 0.95F);
    const float lift = 0.09F * place.near_top - 0.04F * ramp(place.height, 0.3F, 0.0F);
    const float wrinkle = 0.16F * std::min(grid.cell.y, grid.cell.z);
    return {0.0F, bounds.size().y * lift * inboard + wrinkle * pleat(2, place, 2),
            0.6F * wrinkle * noise(3, place.node)};
}

Vec3 fold_from_above(const Place& place, const Grid& grid, const Bounds& bounds) {
    const float splay = 0.06F * bounds.size().x * place.side * peak(place.height, 0.45F, 0.75F, 1.1F);
    const float wrinkle = 0.2F * std::min(grid.cell.y, grid.cell.z);
    return {splay + wrinkle * pleat(4, place, 1), 0.0F, wrinkle * noise(5, place.node)};
}

} // namespace

std::int16_t column_roughness(int axis, glm::ivec3 node) {
    node[axis] = 0;
    return quantize<std::int16_t>(0.5F + 0.5F * noise(6 + axis, node), roughness_unit);
}

Buckling design_buckling(int axis, const Grid& grid, const RigDef& def, const Bounds& bounds, const Outline& top) {
    Buckling buckling;
    buckling.fold.fill(std::vector<std::int16_t>(grid.plane_size()));
    buckling.roughness.resize(grid.plane_size());
    grid.for_each_node([&](const glm::ivec3& node) {
        const Place place = place_of(node, grid, bounds, top);
        const Vec3 fold = axis == 2   ? fold_from_ends(place, grid, def, bounds)
                          : axis == 0 ? fold_from_sides(place, grid, bounds)
                                      : fold_from_above(place, grid, bounds);
        const int index = grid.index(node);
        for (int way = 0; way < 3; ++way) {
            buckling.fold[way][index] = quantize<std::int16_t>(fold[way], lattice_unit_m);
        }
        buckling.roughness[index] = column_roughness(axis, node);
    });
    return buckling;
}

} // namespace crushform::detail
