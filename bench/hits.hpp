#pragma once

#include "bench/benchmarks.hpp"

/// Both time a whole hit (`World::dent`, `step` and `take_atlas_patches`) on a lightly damaged body, over a seeded
/// mix of walls, poles and spheres from all six sides.
namespace crushform::bench {

Result<Timing> hit_vs_vertex_push(const Subject& subject);
Result<Timing> hit_simd_vs_scalar(const Subject& subject);

} // namespace crushform::bench
