// How much of each channel of dirt there is at a point. Usable in any stage.

#include "crushform/cell.glsl"

// Dust, mud, snow and wet.
struct CfDirt {
    vec4 amounts;
    // From 0 for the channel at the bottom to 3 for the one on top.
    vec4 ranks;
};

// Of two channels with the same order, the later lies on top.
vec4 cf_ranks(vec4 order) {
    return step(order.xxxx, order) * vec4(0.0, 1.0, 1.0, 1.0) +
           vec4(1.0 - step(order.x, order.y), 0.0, step(order.yy, order.zw)) +
           vec4(1.0 - step(order.xy, order.zz), 0.0, step(order.z, order.w)) + 1.0 - step(order, order.wwww);
}

// How much dirt there is at a position in the mesh's space, and in which order it lies. Both change slowly, so on a
// subdivided mesh they can be read for each vertex. `base` and `by_freshness` are those of `World::dirt_stacking`;
// while the latter is 0, the freshness atlas is not read.
vec4 cf_read_amounts(sampler2D dirt, CfLattice lattice, vec3 position) {
    vec4 amounts = vec4(0.0);
    if (lattice.shows_dirt) {
        amounts = cf_interpolate(dirt, cf_cell(lattice, position));
    }
    return amounts;
}

vec4 cf_read_order(sampler2D freshness, vec4 base, float by_freshness, CfLattice lattice, vec3 position) {
    if (lattice.shows_dirt && by_freshness > 0.0) {
        base += by_freshness * cf_interpolate(freshness, cf_cell(lattice, position));
    }
    return base;
}

CfDirt cf_body_dirt(sampler2D dirt, sampler2D freshness, vec4 base, float by_freshness, CfLattice lattice,
                    vec3 position) {
    return CfDirt(cf_read_amounts(dirt, lattice, position),
                  cf_ranks(cf_read_order(freshness, base, by_freshness, lattice, position)));
}

// From the 2 floats of `World::wheel_data`.
CfDirt cf_wheel_dirt_from(vec2 data) {
    ivec4 channels = ivec4(data.xxyy) >> ivec4(0, 12, 0, 12);
    return CfDirt(vec4(channels & ivec4(1023)) / 1023.0, cf_ranks(vec4((channels >> 10) & ivec4(3))));
}

// From all of a mesh's instance data.
CfDirt cf_wheel_dirt(float data[36]) {
    return cf_wheel_dirt_from(vec2(data[CF_WHEEL_DATA_OFFSET], data[CF_WHEEL_DATA_OFFSET + 1]));
}
