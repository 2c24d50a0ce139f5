// What crushing does to paint: it dulls all over, and cracks and flakes off along the creases.

#include "crushform/creases.glsl"
#include "crushform/surface.glsl"

// `rest` is in meters, and `pixel_m` is how much of the surface one pixel covers. Untouched metal is left as it is.
void cf_break_paint(inout CfSurface surface, CfCreases creases, vec3 rest, float strain, float pixel_m) {
    float crumple = cf_crumple(strain);
    if (crumple > 0.0) {
        surface.clear_coat_roughness = max(surface.clear_coat_roughness, 0.16 * crumple * crumple);
        surface.clear_coat *= 1.0 - 0.2 * crumple;

        vec3 patches = cf_kinked_noise(rest * 7.0);
        vec3 flakes = cf_kinked_noise(rest * 38.0);
        float wear = creases.edge * (1.0 + 0.7 * patches.x) + 0.3 * flakes.x;
        float soft = 0.01 + 12.0 * pixel_m;
        float primer = smoothstep(-soft, soft, wear - 0.85);
        float metal = smoothstep(-soft, soft, wear - 1.0 + 0.1 * flakes.y);

        surface.base_color = mix(mix(surface.base_color, vec3(0.46, 0.45, 0.42), primer), vec3(0.36, 0.37, 0.39), metal);
        surface.metallic = mix(surface.metallic * (1.0 - primer), 1.0, metal);
        surface.roughness = mix(mix(surface.roughness, 0.8, primer), 0.38, metal);
        surface.clear_coat *= 1.0 - primer;
    }
}
