#pragma once

#include "bench/benchmarks.hpp"

namespace crushform::bench {

/// `rig_model` against `import_model`.
Result<Timing> rig_vs_decode(const Subject& subject);
/// The time to rig a model with ten times the triangles, over ten, against the time to rig the model. Its note gives
/// the peaks of the process's memory, so it is run alone.
Result<Timing> rig_scale_10(const Subject& subject);

} // namespace crushform::bench
