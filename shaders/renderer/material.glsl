// Reads glTF's metallic-roughness material. Call these in uniform control flow: they take derivatives.

#include "crushform/surface.glsl"

struct Material {
    vec4 base_color;
    float metallic;
    float roughness;
    vec3 emissive;
    // The share of its own color that it gives off when it is part of a lit lamp.
    float glow;
    float clear_coat;
    float clear_coat_roughness;
    float transmission;
    float normal_scale;
    float alpha_cutoff;
    bool blends;
    bool painted;
};

uniform Material material;
uniform sampler2D base_color_map;
uniform sampler2D metallic_roughness_map;
uniform sampler2D normal_map;
uniform sampler2D occlusion_map;
uniform sampler2D emissive_map;
// Three entries for each map: two rows of its UV transform, then how U and V wrap and its UV set, -1 if it is absent.
uniform vec3 map_sampling[15];

bool has_map(int map) {
    return map_sampling[3 * map + 2].z >= 0.0;
}

vec2 map_uv(int map, vec4 uv_sets) {
    vec3 uv = vec3(map_sampling[3 * map + 2].z > 0.5 ? uv_sets.zw : uv_sets.xy, 1.0);
    return vec2(dot(map_sampling[3 * map], uv), dot(map_sampling[3 * map + 1], uv));
}

// White if the map is absent.
vec4 read_map(sampler2D image, int map, vec4 uv_sets) {
    vec4 texel = vec4(1.0);
    if (has_map(map)) {
        vec2 uv = map_uv(map, uv_sets);
        vec2 wrap = map_sampling[3 * map + 2].xy;
        vec2 edge = 0.5 / vec2(textureSize(image, 0));
        vec2 folded = mix(uv, 1.0 - abs(mod(uv, 2.0) - 1.0), equal(wrap, vec2(2.0)));
        // A normal map is read for a whole pixel or more, since it would glitter at the scale of one sample.
        texel = texture(image, mix(clamp(folded, edge, 1.0 - edge), uv, equal(wrap, vec2(0.0))), map == 2 ? 1.7 : 0.0);
    }
    return texel;
}

CfSurface read_surface(vec4 uv_sets, vec4 tint, out float alpha) {
    vec4 color = material.base_color * tint * read_map(base_color_map, 0, uv_sets);
    vec4 finish = read_map(metallic_roughness_map, 1, uv_sets);
    alpha = color.a;
    return CfSurface(color.rgb, material.metallic * finish.b, material.roughness * finish.g, material.clear_coat,
                     material.clear_coat_roughness, read_map(occlusion_map, 3, uv_sets).r);
}

vec3 read_emission(vec4 uv_sets) {
    return material.emissive * read_map(emissive_map, 4, uv_sets).rgb;
}

// The tangents come from how the UVs change across the screen, so they follow the dents.
vec3 apply_normal_map(vec3 normal, vec3 position, vec4 uv_sets) {
    if (has_map(2)) {
        vec2 uv = map_uv(2, uv_sets);
        vec3 per_x = cross(dFdy(position), normal);
        vec3 per_y = cross(normal, dFdx(position));
        float side = sign(dot(dFdx(position), per_x));
        vec3 along_u = (per_x * dFdx(uv.x) + per_y * dFdy(uv.x)) * side;
        vec3 along_v = (per_x * dFdx(uv.y) + per_y * dFdy(uv.y)) * side;
        vec3 bump = read_map(normal_map, 2, uv_sets).xyz * 2.0 - 1.0;
        // V runs down the image, and a normal map's green points up it.
        vec3 tilt = bump.x * along_u / max(length(along_u), 1e-18) - bump.y * along_v / max(length(along_v), 1e-18);
        normal = normalize(material.normal_scale * tilt + max(bump.z, 0.05) * normal);
    }
    return normal;
}
