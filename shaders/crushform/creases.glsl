// The folds that are too fine for the lattice. They change normals only, and are fixed to the rest position.
// Everything is in meters, in the space of the undamaged body.

#include "crushform/noise.glsl"

struct CfCreases {
    // The slope of the folds along the undamaged surface.
    vec3 slope;
    // 1 on the line of a sharp crease, falling to 0 a few centimeters from it.
    float edge;
    // 1 at the bottom of a deep fold.
    float hollow;
};

// How far metal has crumpled, from 0 to 1. It is exactly 0 for metal that has only flexed.
float cf_crumple(float strain) {
    return sqrt(smoothstep(0.015, 0.5, strain));
}

// Each cell of a grid holds one crease: a curved line that fades at both ends, with a hollow on either side.
void cf_add_creases(inout CfCreases creases, vec3 position, vec3 normal, vec3 squeeze, float crumple, float cell_m,
                    float steepness, float blur_m) {
    vec3 place = position / cell_m;
    ivec3 home = ivec3(floor(place));
    float rounding = blur_m / cell_m;
    for (int index = 0; index < 27; ++index) {
        ivec3 cell = home + ivec3(index % 3, index / 3 % 3, index / 9) - 1;
        vec3 from = place - vec3(cell) - cf_random(cell);
        float window = max(1.0 - dot(from, from), 0.0);
        vec3 lean = cf_random(cell + 101) * 2.0 - 1.0;
        vec3 traits = cf_random(cell - 57);

        vec3 across = squeeze + 0.6 * lean;
        across -= normal * dot(across, normal);
        across *= inversesqrt(dot(across, across) + 0.05);
        vec3 along = cross(normal, across);
        float length_along = dot(from, along);
        float bend = 1.0 * (traits.x - 0.5);
        float side = dot(from, across) + bend * length_along * length_along;
        float away = sqrt(side * side + rounding * rounding);

        // Creases appear one by one as the metal gives. Most are ridges.
        float size = smoothstep(0.0, 0.35, crumple - 0.65 * traits.y) * (traits.z < 0.7 ? 1.0 : -0.8);
        const float width = 0.5;
        float flank = max(1.0 - away / width, 0.0);
        vec3 rise = -window * window * flank * side / away * (across + 2.0 * bend * length_along * along) -
                    2.0 * width * window * flank * flank * from;
        creases.slope += steepness * size * rise;
        creases.edge = max(creases.edge, steepness * abs(size) * window * window * max(1.0 - away * cell_m / 0.035, 0.0));
        creases.hollow -= steepness * size * window * window * flank * flank;
    }
}

CfCreases cf_creases(vec3 rest, vec3 normal, vec3 squeeze, float strain, float pixel_m) {
    CfCreases creases = CfCreases(vec3(0.0), 0.0, 0.0);
    float crumple = cf_crumple(strain);
    if (crumple > 0.0) {
        vec3 position = rest + 0.022 * cf_kinked_noise(rest * 4.0);
        float blur_m = max(0.005, pixel_m);
        cf_add_creases(creases, position, normal, squeeze, crumple, 0.30, 1.2 * crumple, blur_m);
        cf_add_creases(creases, position + 3.7, normal, squeeze * 0.6, crumple * crumple, 0.14, 0.5 * crumple, blur_m * 0.7);
        creases.slope -= normal * dot(creases.slope, normal);
        creases.hollow = clamp(creases.hollow + 0.15 * crumple, 0.0, 1.0);
    }
    return creases;
}

// The way the metal was squeezed, up to 1 long, from how it was moved.
vec3 cf_squeeze(vec3 displacement, vec3 normal) {
    vec3 push = displacement / (length(displacement) + 0.003);
    // A panel that is pushed straight in buckles across its longer side.
    float head_on = dot(push, normal);
    vec3 longer = vec3(normal.z, 0.0, -normal.x);
    return push - normal * head_on + 0.6 * head_on * head_on * head_on * head_on * longer;
}
