// The folds that are too fine for the lattice. They change normals only, and are fixed to the rest position.
// Everything is in meters, in the space of the undamaged body.
//
// A sheet bends far more easily than it stretches, so it gives way in nearly flat facets that meet at sharp lines.
// Each fold here is a long, low pyramid whose ridge lies across the squeeze.

#include "crushform/deform.glsl"
#include "crushform/noise.glsl"

struct CfCreases {
    // The slope of the folds along the undamaged surface.
    vec3 slope;
    // Up to 1 on the line of a sharp crease, falling to 0 a few centimeters from it.
    float edge;
    // Up to 1 at the bottom of a deep fold.
    float hollow;
};

// How far metal has crumpled, from 0 to 1. It is exactly 0 for metal that has only flexed.
float cf_crumple(float strain) {
    float share = clamp((strain - 0.02) / 0.5, 0.0, 1.0);
    return share * (2.0 - share);
}

// The strain that fine folds must take up. A sheet that has only tilted, as the flank of a tented hood
// has, stays nearly flat; one that has lost area, or was pressed, folds.
float cf_folding(mat3 gradient, vec3 normal, float strain, float pressure) {
    float area = length(cf_dent_normal(gradient, normal));
    return strain * min(0.16 + 1.8 * max(1.0 - area, 0.0) + 1.6 * pressure, 1.0 + 0.5 * pressure);
}

// The way the metal was squeezed, up to 1 long, from how it was moved.
vec3 cf_squeeze(vec3 displacement, vec3 normal) {
    vec3 push = displacement / (length(displacement) + 0.003);
    float head_on = dot(push, normal);
    // A panel that is pushed straight in buckles across its longer side.
    vec3 longer = vec3(normal.z, 0.0, -normal.x);
    vec3 sideways = push - normal * head_on;
    return sideways / (0.3 + 0.7 * length(sideways)) + 0.35 * head_on * head_on * head_on * head_on * longer;
}

struct CfFolds {
    vec3 slope;
    // In cells.
    float height;
    // How sharply the sheet turns at the nearest crease, faded with the distance from it.
    float edge;
};

// The outer surface of a field of pyramids, one to each cell of a grid. `place` and `rounding` are in cells.
CfFolds cf_folds(vec3 place, vec3 normal, vec3 squeeze, float crumple, float rounding, float edge_width) {
    CfFolds folds = CfFolds(vec3(0.0), 0.0, 0.0);
    ivec3 home = ivec3(floor(place));
    for (int z = -1; z <= 1; ++z) {
        for (int y = -1; y <= 1; ++y) {
            for (int x = -1; x <= 1; ++x) {
                ivec3 cell = home + ivec3(x, y, z);
                vec3 from = place - vec3(cell) - cf_random(cell);
                if (dot(from, from) < 1.0) {
                    vec3 traits = cf_random(cell - 57);
                    vec3 across = squeeze + 0.55 * (cf_random(cell + 101) * 2.0 - 1.0);
                    across -= normal * dot(across, normal);
                    across /= length(across) + 1e-4;
                    vec3 along = cross(normal, across);

                    // The ridge bows a little, and kinks at its peak.
                    float run = dot(from, along);
                    float soft_run = sqrt(run * run + 9.0 * rounding * rounding);
                    float kink = 0.7 * (traits.x - 0.5);
                    float side = dot(from, across) + kink * soft_run;
                    float soft_side = sqrt(side * side + rounding * rounding);
                    float lopsided = 0.8 * (traits.z - 0.5);
                    float depth = dot(from, normal);

                    // Folds rise out of the sheet one by one as it gives.
                    float peak = 0.40 * (1.0 - depth * depth) - 0.34 * (1.0 - crumple) * traits.y;
                    float steepness = 0.7 + 0.5 * traits.y;
                    float height = steepness * (peak - (soft_side + lopsided * side) - 0.12 * soft_run - 0.3 * run * run);
                    height = min(height, 2.0 * (0.96 - length(from)));
                    vec3 slope = -steepness * ((side / soft_side + lopsided) * (across + kink * run / soft_run * along) +
                                               (0.12 * run / soft_run + 0.6 * run) * along);

                    float wins = smoothstep(-3.0 * rounding, 3.0 * rounding, height - folds.height);
                    float ridge = max(1.0 - abs(side) / edge_width, 0.0) * smoothstep(0.0, 0.2, height);
                    folds.slope = mix(folds.slope, slope, wins);
                    folds.edge = mix(folds.edge, ridge, wins);
                    folds.height = max(folds.height, height);
                }
            }
        }
    }
    return folds;
}

// `normal` is the undamaged one, and `pixel_m` is how much of the undamaged surface one pixel covers.
CfCreases cf_creases(vec3 rest, vec3 normal, vec3 squeeze, float strain, float pixel_m) {
    CfCreases creases = CfCreases(vec3(0.0), 0.0, 0.0);
    float crumple = cf_crumple(strain);
    if (crumple > 0.0) {
        const float large_m = 0.40;
        const float small_m = 0.21;
        vec3 position = rest + 0.018 * cf_kinked_noise(rest * 4.0);
        float rounding_m = max(0.0045, pixel_m);
        CfFolds large = cf_folds(position / large_m, normal, squeeze, crumple, rounding_m / large_m, 0.032 / large_m);
        creases.slope = 0.64 * crumple * large.slope;
        creases.edge = crumple * large.edge;
        creases.hollow = 0.7 * crumple * crumple * (1.0 - smoothstep(0.0, 0.3, large.height));

        float worst = smoothstep(0.15, 0.7, strain);
        if (worst > 0.0) {
            CfFolds small = cf_folds(position / small_m + 17.0, normal, 0.6 * squeeze, 0.5 * worst,
                                     0.7 * rounding_m / small_m, 0.02 / small_m);
            creases.slope -= 0.22 * worst * small.slope;
            creases.edge = max(creases.edge, 0.7 * worst * small.edge);
            creases.hollow = min(creases.hollow + 0.8 * worst * small.height, 1.0);
        }
    }
    return creases;
}
