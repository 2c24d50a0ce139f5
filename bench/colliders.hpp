#pragma once

#include "bench/benchmarks.hpp"

namespace crushform::bench {

/// Times the convex pieces and their Jolt shape for a wreck that has taken one more local dent: rebuilt from the
/// collider that it had, against built afresh.
Result<Timing> collider_rebuild(const Subject& subject);

} // namespace crushform::bench
