// Turns a surface into the light that leaves it.

#include "crushform/surface.glsl"
#ifdef OUTDOORS
#include "renderer/daylight.glsl"
#else
#include "renderer/studio.glsl"
#endif

uniform sampler2DShadow key_shadow_map;
uniform mat4 world_to_key;
uniform sampler3D openness_map;
// To meters from the least corner of the openness map.
uniform mat4 rest_to_openness;
uniform vec3 openness_size;

// The share of the key light that reaches a point.
float key_share(vec3 position, vec3 normal) {
    const int taps = 6;
    vec2 scale = vec2(length(vec3(world_to_key[0].x, world_to_key[1].x, world_to_key[2].x)),
                      length(vec3(world_to_key[0].y, world_to_key[1].y, world_to_key[2].y))) * 0.5;
    float texel_m = 1.0 / (min(scale.x, scale.y) * float(textureSize(key_shadow_map, 0).x));
    float radius_m = max(0.016, 1.5 * texel_m);
    vec3 lifted = position + normal * (radius_m + texel_m) + toward_key * 0.012;
    vec3 at = (world_to_key * vec4(lifted, 1.0)).xyz * 0.5 + 0.5;
    // Each sample of a pixel turns the pattern differently.
    ivec2 phase = ivec2(gl_FragCoord.xy) & 1;
    float turn = 1.5708 * float(phase.x + 2 * phase.y);
    vec2 arm = vec2(cos(turn), sin(turn));
    float lit = 0.0;
    for (int tap = 0; tap < taps; ++tap) {
        vec2 offset = arm * sqrt((float(tap) + 0.5) / float(taps)) * radius_m * scale;
        lit += textureLod(key_shadow_map, vec3(at.xy + offset, min(at.z, 1.0)), 0.0);
        arm = mat2(-0.7374, 0.6755, -0.6755, -0.7374) * arm;
    }
    return any(greaterThan(abs(at.xy - 0.5), vec2(0.5))) ? 1.0 : lit / float(taps);
}

// The share of the surroundings that a point of the undamaged body sees.
float openness(vec3 rest, vec3 normal) {
    normal = normalize(mat3(rest_to_openness) * normal);
    float cell_m = openness_size.x / float(textureSize(openness_map, 0).x);
    vec3 at = (rest_to_openness * vec4(rest, 1.0)).xyz + 1.3 * cell_m * normal;
    vec4 open = textureLod(openness_map, at / openness_size, 0.0);
    // Even an open surface loses a little to the steps of its own cells.
    return clamp(1.2 * (open.a + dot(open.rgb - 0.5, normal)), 0.0, 1.0);
}

vec3 reflectance(vec3 head_on, float facing, float roughness) {
    float gloss = 1.0 - roughness;
    vec3 grazing = max(vec3(gloss * gloss), head_on);
    return mix(head_on, grazing, pow(1.0 - facing, 5.0)) * (1.0 - 0.35 * roughness * roughness);
}

// Turns a normal that faces away from the eye until it just faces it.
vec3 toward(vec3 view, vec3 normal) {
    return normalize(normal + view * max(0.04 - dot(normal, view), 0.0));
}

struct Shade {
    // Light from within the surface, which glass lacks.
    vec3 diffuse;
    vec3 specular;
    // The share of light from within or behind that the surface lets out.
    float passes;
};

Shade shade(CfSurface surface, vec3 normal, vec3 coat_normal, vec3 view, float key) {
    normal = toward(view, normal);
    float facing = clamp(dot(normal, view), 0.0, 1.0);
    float mirror_occlusion = surface.occlusion * mix(surface.occlusion, 1.0, 0.4);
    vec3 reflects = reflectance(mix(vec3(0.04), surface.base_color, surface.metallic), facing, surface.roughness);
    Shade result;
    result.passes = (1.0 - surface.metallic) * (1.0 - reflects.g);
    result.diffuse = surface.base_color * (ambient_light(normal) * surface.occlusion +
                                           key_light(normal) * key * mix(surface.occlusion, 1.0, 0.3));
    result.specular = reflects * reflected_light(reflect(-view, normal), surface.roughness, key) * mirror_occlusion;
    if (surface.clear_coat > 0.0) {
        coat_normal = toward(view, coat_normal);
        float coat_facing = clamp(dot(coat_normal, view), 0.0, 1.0);
        float coat = surface.clear_coat * reflectance(vec3(0.05), coat_facing, surface.clear_coat_roughness).g;
        vec3 mirrored = reflected_light(reflect(-view, coat_normal), surface.clear_coat_roughness, key);
        result.specular = mix(result.specular, mirrored * mirror_occlusion, coat);
        result.passes *= 1.0 - coat;
    }
    return result;
}
