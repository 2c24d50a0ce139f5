// The coat that the channels of dirt make when they are stacked.

#include "crushform/dirt_amounts.glsl"
#include "crushform/dust.glsl"
#include "crushform/mud.glsl"
#include "crushform/snow.glsl"
#include "crushform/surface.glsl"
#include "crushform/water.glsl"

// All the channels together.
struct CfCoat {
    // Both are already multiplied by `cover`.
    vec3 color;
    float roughness;
    float cover;
    float height_m;
    // The water that no layer hides.
    CfWater water;
};

CfCoat cf_coat(CfDirtLook look, CfDirt dirt, CfPoint point) {
    CfLayer dust = CfLayer(vec3(0.0), 0.0, 0.0, 0.0);
    CfLayer mud = dust;
    CfLayer snow = dust;
    CfCoat coat = CfCoat(vec3(0.0), 0.0, 0.0, 0.0, CfWater(0.0, 0.0, vec3(0.0)));
    if (dirt.amounts.x > 0.0) {
        dust = cf_dust(look, dirt.amounts.x, point);
    }
    if (dirt.amounts.y > 0.0) {
        mud = cf_mud(look, dirt.amounts.y, point);
    }
    if (dirt.amounts.z > 0.0) {
        snow = cf_snow(look, dirt.amounts.z, point);
    }
    if (dirt.amounts.w > 0.0) {
        coat.water = cf_water(look, dirt.amounts.w, point);
    }

    // For each channel, how much of it shows through the layers above.
    vec4 open = (1.0 - dust.cover * (1.0 - step(dirt.ranks.xxxx, dirt.ranks))) *
                (1.0 - mud.cover * (1.0 - step(dirt.ranks.yyyy, dirt.ranks))) *
                (1.0 - snow.cover * (1.0 - step(dirt.ranks.zzzz, dirt.ranks)));
    vec3 shown = vec3(dust.cover, mud.cover, snow.cover) * open.xyz;
    // Water darkens earth far more than snow.
    vec3 soaked = coat.water.film * vec3(1.0, 0.8, 0.25) * (1.0 - step(dirt.ranks.www, dirt.ranks.xyz));
    coat.color = cf_apply(mat3(dust.color, mud.color, snow.color), shown * (1.0 - look.wet_darkening * soaked));
    coat.roughness = dot(shown, vec3(dust.roughness, mud.roughness, snow.roughness));
    coat.cover = shown.x + shown.y + shown.z;
    coat.height_m = dust.height_m + mud.height_m + snow.height_m;
    float bare = open.w;
    // Dirt drinks the drops.
    float beading = bare * (1.0 - 0.85 * coat.cover);
    coat.water = CfWater(coat.water.film * bare, coat.water.drop * beading, coat.water.slope * beading);
    return coat;
}

// The slope of a coat along the undamaged surface. It takes derivatives, so call it in uniform control flow.
vec3 cf_coat_slope(CfCoat coat, CfPoint point) {
    vec3 per_x = cross(dFdy(point.rest), point.normal);
    vec3 per_y = cross(point.normal, dFdx(point.rest));
    float area = dot(dFdx(point.rest), per_x);
    vec3 slope = (per_x * dFdx(coat.height_m) + per_y * dFdy(coat.height_m)) * sign(area) / max(abs(area), 1e-14);
    return slope / (1.0 + 0.4 * length(slope));
}

// A drop is a lens: dark at its upper rim, and bright low down where it gathers the light. From -1 to 1.
float cf_lens(CfWater water) {
    float rim = dot(water.slope, water.slope);
    return clamp(1.5 * dot(water.slope, vec3(0.15, 0.95, 0.25)) - 0.5 * rim * rim, -1.0, 1.0) * water.drop;
}

// Lays a coat over an opaque surface. Tilt the normal by `cf_coat_slope`, and the clear coat's by the water's too.
void cf_soil(inout CfSurface surface, CfDirtLook look, CfCoat coat) {
    float bare = 1.0 - coat.cover;
    float porous = mix(0.75, 1.0, smoothstep(0.3, 0.7, surface.roughness) * (1.0 - surface.clear_coat));
    surface.base_color *= 1.0 - look.wet_darkening * porous * coat.water.film;
    surface.base_color = surface.base_color * bare + coat.color;
    surface.metallic *= bare * bare;
    surface.roughness = surface.roughness * bare + coat.roughness;
    surface.clear_coat_roughness = mix(surface.clear_coat_roughness, 0.45, coat.cover);
    surface.clear_coat *= bare * bare;

    float lens = cf_lens(coat.water);
    surface.base_color = surface.base_color * (1.0 + (lens > 0.0 ? 2.0 : 0.9) * lens) + 0.05 * max(lens, 0.0);
    surface.clear_coat = mix(surface.clear_coat, 1.0, coat.water.film);
    surface.clear_coat_roughness = mix(surface.clear_coat_roughness, look.wet_roughness + 0.12 * coat.cover, coat.water.film);
}
