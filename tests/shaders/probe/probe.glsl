// Calls every function of the library over a car's left side and a tire. It is translated as the library is.
// The picture is a grid of tiles: a column for each result, and a row for each of its four numbers.

#include "crushform/crushform.glsl"

// `inputs` has a row for the body's instance data, the wheel's, the body's in the frame before, and the dirt's stacking.
vec4 probe(sampler2D dents, sampler2D scratch_atlas, sampler2D dirt_atlas, sampler2D freshness,
           sampler2D previous_dents, sampler2D inputs, vec2 pixel) {
    float body[36];
    float wheel[36];
    float previous[36];
    for (int at = 0; at < 36; ++at) {
        body[at] = texelFetch(inputs, ivec2(at, 0), 0).x;
        wheel[at] = texelFetch(inputs, ivec2(at, 1), 0).x;
        previous[at] = texelFetch(inputs, ivec2(at, 2), 0).x;
    }
    ivec2 tile = ivec2(pixel) / 32;
    vec2 within = fract(pixel / 32.0);
    vec3 rest = vec3(0.93 - 0.21 * within.y * within.y, 0.23 + 1.13 * within.y, 4.37 * within.x - 2.11);
    vec3 normal = normalize(vec3(1.13, 0.42 * within.y, 0.0));
    CfPoint point = CfPoint(rest, normal, 0.002, false);
    CfSurface paint = CfSurface(vec3(0.5, 0.1, 0.05), 0.4, 0.3, 1.0, 0.05, 1.0);
    vec4 results[16];

    CfLattice lattice = cf_lattice(body);
    CfDent dent = cf_dent(dents, lattice, cf_crush_place(rest, 0.3));
    results[0] = vec4(dent.displacement, dent.strain);
    results[1] = vec4(cf_dent_normal(dent.gradient, normal), 0.0);
    results[2] = vec4(cf_dent_tangent(dent.gradient, vec3(0.0, 0.6, 0.8)), 0.0);
    results[3] = vec4(cf_previous_position(previous_dents, cf_lattice(previous), rest) - rest, 0.0);

    CfSurface surface = paint;
    results[4] = vec4(cf_crush(surface, point, dent, normal, within.y < 0.6), 0.0);
    results[5] = vec4(surface.base_color.r, surface.metallic, surface.roughness, surface.clear_coat * surface.occlusion);

    surface = paint;
    vec3 place = cf_astray(rest, normal);
    cf_scratch(surface, cf_scratches(scratch_atlas, lattice, place), within.y < 0.6, rest, normal, point.pixel_m);
    results[6] = vec4(surface.base_color.g, surface.metallic, surface.roughness, surface.clear_coat);

    surface = paint;
    float lens = cf_smash_lamp(surface, rest, point.pixel_m);
    results[7] = vec4(surface.base_color.r, surface.roughness, surface.occlusion, lens);

    surface = paint;
    vec4 base = texelFetch(inputs, ivec2(0, 3), 0);
    CfDirt dirt = cf_body_dirt(dirt_atlas, freshness, base, texelFetch(inputs, ivec2(1, 3), 0).x, lattice, place);
    CfCoat coat = cf_coat(cf_default_dirt_look(), dirt, point);
    cf_soil(surface, cf_default_dirt_look(), coat);
    results[8] = dirt.amounts + dirt.ranks;
    results[9] = vec4(surface.base_color, surface.roughness);
    results[10] = vec4(cf_coat_slope(coat, point) + coat.water.slope, surface.clear_coat);

    CfGlass glass = CfGlass(vec3(0.1), 0.05, 0.2, normal);
    mat4 to_meters = mat4(vec4(1.1, 0.0, 0.0, 0.0), vec4(0.0, 1.0, 0.2, 0.0), vec4(0.0, -0.2, 1.0, 0.0),
                          vec4(-0.1, 0.05, -0.2, 1.0));
    cf_crack_glass(glass, cf_pane(body, to_meters), rest, normal, 0.01);
    results[11] = vec4(glass.normal, glass.opacity);

    CfTire tire = cf_tire(wheel);
    CfDent squash = cf_tire_dent(tire, tire.hub + tire.half_axle + tire.radius * vec3(0.0, -within.y, within.x - 0.5));
    results[12] = vec4(squash.displacement, 0.0);
    results[13] = vec4(cf_dent_normal(squash.gradient, vec3(0.6, -0.8, 0.0)), 0.0);
    CfDirt on_wheel = cf_wheel_dirt(wheel);
    results[14] = (on_wheel.amounts + on_wheel.ranks) * within.x;
    results[15] = vec4(cf_noise(9.0 * rest), 0.0);

    // From -8 to 8, in 24 bits.
    vec4 result = results[tile.x];
    int code = int(clamp(result[tile.y] / 16.0 + 0.5, 0.0, 1.0) * 16777215.0);
    return vec4(vec3(ivec3(code >> 16, code >> 8, code) & ivec3(255)) / 255.0, 1.0);
}
