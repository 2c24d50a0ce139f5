// What crushing does to paint: it dulls all over, cracks and flakes off along the creases, and is scuffed where
// it was pressed.

#include "crushform/creases.glsl"
#include "crushform/surface.glsl"

// How hard the surface was pressed by what struck it, from 0 to 1. `normal` is the undamaged one.
float cf_pressure(vec3 displacement, vec3 normal) {
    float moved = length(displacement);
    float inward = -dot(displacement, normal) / (moved + 0.003);
    return smoothstep(0.4, 0.9, inward) * smoothstep(0.03, 0.24, moved);
}

// `rest` is in meters, and `pixel_m` is how much of the surface one pixel covers. Untouched metal is left as it is.
void cf_break_paint(inout CfSurface surface, CfCreases creases, vec3 rest, float strain, float pressure,
                    float pixel_m) {
    float crumple = cf_crumple(strain);
    if (crumple > 0.0) {
        vec3 patches = cf_kinked_noise(rest * 5.5);
        vec3 flakes = cf_kinked_noise(rest * 34.0);
        vec3 grain = cf_fine_noise(rest * 95.0, 0.009, pixel_m);
        vec3 streaks = vec3(0.0);
        if (pressure > 0.0) {
            mat3 slant = mat3(vec3(0.9, 0.3, 0.2), vec3(-0.3, 0.9, 0.2), vec3(-0.1, -0.3, 0.9));
            streaks = cf_kinked_noise(cf_apply(slant, rest + 0.02 * patches) * vec3(7.0, 110.0, 7.0));
        }

        float scuff = pressure * crumple * smoothstep(-0.15, 0.6, patches.y + 0.5 * streaks.x - 0.6 * creases.hollow + 0.3);
        float dull = clamp(0.35 * crumple + 0.45 * creases.edge + 0.8 * scuff, 0.0, 1.0);
        surface.clear_coat_roughness = max(surface.clear_coat_roughness, 0.22 * dull * dull);
        surface.clear_coat *= 1.0 - 0.4 * dull - 0.45 * scuff;
        surface.base_color *= 1.0 - 0.22 * crumple - 0.25 * creases.hollow - 0.2 * scuff;
        surface.roughness = mix(surface.roughness, max(surface.roughness, 0.5), dull * dull);
        surface.base_color = mix(surface.base_color, vec3(0.30, 0.29, 0.28), scuff * (0.14 + 0.3 * smoothstep(0.1, 0.5, streaks.y + 0.4 * grain.y)));

        float wear = creases.edge * (0.95 + 0.65 * patches.x) + 0.5 * scuff * (1.0 + streaks.z) + 0.33 * flakes.x + 0.24 * grain.x;
        float soft = 0.01 + 14.0 * pixel_m;
        float cracked = smoothstep(0.3, 0.7, wear) * (1.0 - smoothstep(0.0, 0.04 + 16.0 * pixel_m, abs(flakes.z)));
        float primer = smoothstep(-soft, soft, wear - 0.76);
        float metal = smoothstep(-soft, soft, wear - 0.9 + 0.15 * flakes.y);

        surface.base_color *= 1.0 - 0.6 * cracked;
        surface.base_color = mix(mix(surface.base_color, vec3(0.17, 0.165, 0.16), primer), vec3(0.45, 0.46, 0.48), metal);
        surface.metallic = mix(surface.metallic * (1.0 - max(primer, 0.6 * scuff)), 1.0, metal);
        surface.roughness = mix(mix(surface.roughness, 0.8, primer), 0.36, metal);
        surface.clear_coat *= 1.0 - primer;
    }
}
