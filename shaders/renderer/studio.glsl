// The light of a photographer's studio, as formulas that can be blurred by any amount. Its long strips and its
// sharp horizon are there to be bent by dents.

uniform vec3 toward_key;
// A wide light that stands beside the camera, and rakes across whatever faces it.
uniform vec3 toward_side_light;
// 1 if that light is on the camera's left, and -1 if it is on its right.
uniform float fill_side;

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
    float raking = max((dot(normal, toward_side_light) + 0.1) / 1.1, 0.0);
    return mix(floor_color * 0.55, fill_color * 0.38, smoothstep(-0.7, 0.5, normal.y)) + key_color * 0.7 * raking * raking;
}

vec3 key_light(vec3 normal) {
    return key_color * 0.7 * max((dot(normal, toward_key) + 0.15) / 1.15, 0.0);
}

// What a mirror of this roughness shows. `key` is the share of the key light that is not in shadow.
vec3 reflected_light(vec3 direction, float roughness, float key) {
    float blur = 0.012 + 2.8 * roughness * roughness;
    float up = direction.y;
    vec3 walls = fill_color * mix(0.03, 0.17, smoothstep(-0.05 - blur, 0.8 + blur, up));
    vec3 ground = floor_color * mix(0.2, 0.8, smoothstep(-0.75, -0.2, up)) * mix(1.0, 0.5, smoothstep(-0.3, 0.0, up));
    vec3 light = mix(ground, walls, smoothstep(-blur, blur, up));

    // Each of these lights has a twin across the studio.
    vec3 folded = vec3(abs(direction.x), up, abs(direction.z));
    const vec3 along = vec3(0.0, 0.0, 1.0);
    light += fill_color * 6.0 * softbox(folded, vec3(0.985, 0.174, 0.0), along, vec2(2.2, 0.028), blur);
    light += fill_color * 6.5 * softbox(folded, vec3(0.819, 0.574, 0.0), along, vec2(1.9, 0.04), blur);
    light += key_color * 7.0 * softbox(folded, vec3(0.0, 0.5, 0.866), vec3(1.0, 0.0, 0.0), vec2(0.45, 0.035), blur);

    vec3 level = fill_side * normalize(cross(vec3(0.0, 1.0, 0.0), toward_side_light));
    float turned = dot(direction, toward_side_light);
    light += key_color * (0.35 * pow(max(0.5 + 0.5 * turned, 0.0), 5.0) +
                          5.0 * softbox(direction, toward_side_light, level, vec2(0.2, 0.3), blur));

    // A card on the camera's other side lifts the shade.
    light += fill_color * 0.6 * pow(max(0.5 + 0.5 * dot(direction, level), 0.0), 6.0);

    vec3 key_side = normalize(along - toward_key * toward_key.z);
    light += key_color * 4.5 * key * softbox(direction, toward_key, key_side, vec2(1.1, 0.15), blur);

    return mix(light, ambient_light(direction) + key * key_light(direction), smoothstep(0.3, 0.75, roughness));
}
