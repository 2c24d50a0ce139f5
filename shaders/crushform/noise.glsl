// Noise from integer arithmetic, so that every driver draws the same pattern.

#include "crushform/matrix.glsl"

// Three numbers from 0 to 1, fixed for a cell.
vec3 cf_random(ivec3 cell) {
    uvec3 spread = uvec3(cell) * uvec3(0x9E3779B1u, 0x85EBCA77u, 0xC2B2AE3Du);
    uint bits = spread.x ^ spread.y ^ spread.z;
    bits = (bits ^ (bits >> 15u)) * 0x2C1B3C6Du;
    bits = (bits ^ (bits >> 13u)) * 0x297A2D39u;
    return vec3(ivec3(uvec3(bits >> 22u, bits >> 12u, bits >> 2u)) & ivec3(1023)) / 1023.0;
}

// Three fields from -1 to 1 that are flat within each of the six tetrahedra of a unit cell. Whatever they bend
// stays straight in pieces and kinks between them.
vec3 cf_kinked_noise(vec3 position) {
    // The shear makes the tetrahedra nearly regular, and hides the axes.
    position += dot(position, vec3(1.0 / 3.0));
    ivec3 cell = ivec3(floor(position));
    vec3 t = fract(position);
    vec3 ahead = vec3(step(t.yz, t.xy), 1.0 - step(t.z, t.x));
    vec3 first = min(ahead, 1.0 - ahead.zxy);
    vec3 second = max(ahead, 1.0 - ahead.zxy);
    float most = max(t.x, max(t.y, t.z));
    float least = min(t.x, min(t.y, t.z));
    float middle = t.x + t.y + t.z - most - least;
    return 2.0 * ((1.0 - most) * cf_random(cell) + (most - middle) * cf_random(cell + ivec3(first)) +
                  (middle - least) * cf_random(cell + ivec3(second)) + least * cf_random(cell + 1)) - 1.0;
}

// A rotation that hides the axes of cells.
mat3 cf_turn() {
    return mat3(vec3(0.64, -0.6, 0.48), vec3(0.48, 0.8, 0.36), vec3(-0.6, 0.0, 0.8));
}

// Three smooth fields from -1 to 1, with about one bump to a unit.
vec3 cf_noise(vec3 position) {
    position = cf_apply_transposed(cf_turn(), position);
    ivec3 cell = ivec3(floor(position));
    vec3 t = smoothstep(0.0, 1.0, fract(position));
    vec3 back = mix(mix(cf_random(cell), cf_random(cell + ivec3(1, 0, 0)), t.x),
                    mix(cf_random(cell + ivec3(0, 1, 0)), cf_random(cell + ivec3(1, 1, 0)), t.x), t.y);
    vec3 front = mix(mix(cf_random(cell + ivec3(0, 0, 1)), cf_random(cell + ivec3(1, 0, 1)), t.x),
                     mix(cf_random(cell + ivec3(0, 1, 1)), cf_random(cell + 1), t.x), t.y);
    return 2.0 * mix(back, front, t.z) - 1.0;
}

// 1 where detail of this size can be seen, falling to 0 where it would only glitter.
float cf_visible(float size_m, float pixel_m) {
    return 1.0 - smoothstep(0.3 * size_m, 0.9 * size_m, pixel_m);
}

// Scattered balls, at most one to a unit cell, which a surface cuts into spots. `share` of the cells have one, and
// each grows from nothing as the share rises. Returns the offset from the ball's middle, and in w its radius.
vec4 cf_ball(vec3 position, float share) {
    position = cf_apply(cf_turn(), position);
    ivec3 cell = ivec3(floor(position));
    vec3 traits = cf_random(cell + 31);
    float radius = 0.16 + 0.3 * traits.x;
    vec3 middle = mix(vec3(radius), vec3(1.0 - radius), cf_random(cell));
    return vec4(cf_apply_transposed(cf_turn(), fract(position) - middle),
                radius * sqrt(clamp(5.0 * (share - traits.y), 0.0, 1.0)));
}
