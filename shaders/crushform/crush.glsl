// Crushed metal in one call: creases, and broken paint or trim. Everything is in meters, in body space.

#include "crushform/broken_paint.glsl"
#include "crushform/cracks.glsl"
#include "crushform/layer.glsl"

// The lattice bends a surface at the walls of its cells. Reading its gradient here makes those bends zigzag.
vec3 cf_crush_place(vec3 rest, float strain) {
    return rest + 0.085 * cf_crumple(strain) * cf_kinked_noise(rest * 3.1 + 11.0);
}

// Returns the creased normal. `normal` is the dented one, 1 long. It and the dent's displacement and strain come from
// the vertex stage, and the dent's gradient is that of `cf_dent` at `cf_crush_place`. Where `cf_crumple` is 0 nothing
// changes, so skip all three calls there.
vec3 cf_crush(inout CfSurface surface, CfPoint point, CfDent dent, vec3 normal, bool painted) {
    vec3 place = point.rest + 0.5 * dent.displacement;
    float pressure = cf_pressure(dent.displacement, point.normal);
    float folding = cf_folding(dent.gradient, point.normal, dent.strain, pressure);
    CfCreases creases = cf_creases(place, point.normal, cf_squeeze(dent.displacement, point.normal), folding, point.pixel_m);
    vec3 sharp = normalize(cf_dent_normal(dent.gradient, point.normal));
    vec3 creased = normalize(normalize(sharp + 0.5 * normal) - cf_dent_normal(dent.gradient, creases.slope));
    surface.occlusion *= 1.0 - 0.6 * creases.hollow;
    // Where the two normals part, the lattice itself has a crease.
    creases.edge = max(creases.edge, 0.8 * smoothstep(0.25, 0.9, distance(sharp, normal)));
    if (painted) {
        cf_break_paint(surface, creases, place, dent.strain, pressure, point.pixel_m);
    } else {
        cf_break_trim(surface, place, dent.strain, point.pixel_m);
    }
    return normalize(mix(normal, creased, min(3.0 * cf_crumple(dent.strain), 1.0)));
}
