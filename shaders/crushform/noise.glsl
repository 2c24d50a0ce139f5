// Noise from integer arithmetic, so that every driver draws the same pattern.

// Three numbers from 0 to 1, fixed for a cell.
vec3 cf_random(ivec3 cell) {
    uvec3 spread = uvec3(cell) * uvec3(0x9E3779B1u, 0x85EBCA77u, 0xC2B2AE3Du);
    uint bits = spread.x ^ spread.y ^ spread.z;
    bits = (bits ^ (bits >> 15)) * 0x2C1B3C6Du;
    bits = (bits ^ (bits >> 13)) * 0x297A2D39u;
    return vec3(ivec3(uvec3(bits >> 22, bits >> 12, bits >> 2) & 1023u)) / 1023.0;
}

// Three fields from -1 to 1 that are flat within each of the six tetrahedra of a unit cell. Whatever they bend
// stays straight in pieces and kinks between them.
vec3 cf_kinked_noise(vec3 position) {
    // The shear makes the tetrahedra nearly regular, and hides the axes.
    position += dot(position, vec3(1.0 / 3.0));
    ivec3 cell = ivec3(floor(position));
    vec3 t = fract(position);
    vec3 ahead = vec3(t.x >= t.y, t.y >= t.z, t.z > t.x);
    vec3 first = min(ahead, 1.0 - ahead.zxy);
    vec3 second = max(ahead, 1.0 - ahead.zxy);
    float most = max(t.x, max(t.y, t.z));
    float least = min(t.x, min(t.y, t.z));
    float middle = t.x + t.y + t.z - most - least;
    return 2.0 * ((1.0 - most) * cf_random(cell) + (most - middle) * cf_random(cell + ivec3(first)) +
                  (middle - least) * cf_random(cell + ivec3(second)) + least * cf_random(cell + 1)) - 1.0;
}
