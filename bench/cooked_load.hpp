#pragma once

#include "bench/benchmarks.hpp"

namespace crushform::bench {

/// From a file to a `Vehicle`: a cooked rig against the car's own model.
Result<Timing> cooked_load(const Subject& subject);

} // namespace crushform::bench
