// The light of a photographer's studio, as formulas that can be blurred by any amount. Its long strips and its
// sharp horizon are there to be bent by dents.

uniform vec3 toward_key;

const vec3 key_color = vec3(1.0, 0.97, 0.93);
const vec3 fill_color = vec3(0.92, 0.96, 1.0);
const vec3 floor_color = vec3(0.40, 0.41, 0.43);

// 1 within `half_size` of zero and 0 beyond, blurred without gaining or losing light.
float band(float x, float half_size, float blur) {
    return smoothstep(-blur, blur, x + half_size) - smoothstep(-blur, blur, x - half_size);
}

// A rectangle at distance 1 along `axis`, with its first side along `side`.
float softbox(vec3 direction, vec3 axis, vec3 side, vec2 half_size, float blur) {
    float ahead = max(dot(direction, axis), 0.02);
    vec2 at = vec2(dot(direction, side), dot(direction, cross(axis, side))) / ahead;
    return band(at.x, half_size.x, blur / ahead + 0.25) * band(at.y, half_size.y, blur) * smoothstep(0.02, 0.3, ahead);
}

// What a white matte surface reflects of everything but the key light, and of the key light.
vec3 ambient_light(vec3 normal) {
    return mix(floor_color * 0.8, fill_color * 0.62, smoothstep(-0.9, 0.45, normal.y));
}

vec3 key_light(vec3 normal) {
    return key_color * 0.85 * max((dot(normal, toward_key) + 0.15) / 1.15, 0.0);
}

// What a mirror of this roughness shows. `key` is the share of the key light that is not in shadow.
vec3 reflected_light(vec3 direction, float roughness, float key) {
    float blur = 0.012 + 1.7 * roughness * roughness;
    float up = direction.y;
    vec3 walls = fill_color * mix(0.05, 0.42, smoothstep(-0.05 - blur, 0.8 + blur, up));
    vec3 ground = floor_color * mix(1.0, 0.45, smoothstep(-0.45, 0.0, up));
    vec3 light = mix(ground, walls, smoothstep(-blur, blur, up));

    // Each of these lights has a twin across the studio.
    vec3 folded = vec3(abs(direction.x), up, abs(direction.z));
    const vec3 along = vec3(0.0, 0.0, 1.0);
    const vec3 across = vec3(1.0, 0.0, 0.0);
    light += fill_color * 4.5 * softbox(folded, vec3(0.985, 0.174, 0.0), along, vec2(2.2, 0.06), blur);
    light += fill_color * 5.0 * softbox(folded, vec3(0.819, 0.574, 0.0), along, vec2(1.9, 0.085), blur);
    light += key_color * 3.2 * softbox(folded, vec3(0.0, 0.342, 0.940), across, vec2(0.5, 0.11), blur);

    vec3 key_side = normalize(along - toward_key * toward_key.z);
    light += key_color * 4.0 * key * softbox(direction, toward_key, key_side, vec2(1.1, 0.24), blur);

    return mix(light, ambient_light(direction) + key * key_light(direction), smoothstep(0.4, 0.9, roughness));
}
