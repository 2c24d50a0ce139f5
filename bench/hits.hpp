#pragma once

#include "bench/benchmarks.hpp"

/// Each times a whole hit: `World::dent`, `step` and `take_atlas_patches`, with glass, lights and tires.
namespace crushform::bench {

/// A wall at 56 km/h, on an undamaged body.
Result<Timing> hit_vs_vertex_push(const Subject& subject);
Result<Timing> hit_vs_floor(const Subject& subject);
/// A seeded mix of walls, poles and spheres from all six sides, on a lightly damaged body.
Result<Timing> hit_simd_vs_scalar(const Subject& subject);

} // namespace crushform::bench
