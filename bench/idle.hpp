#pragma once

#include "bench/benchmarks.hpp"

namespace crushform::bench {

/// A world's step among 1,000 parked wrecks, against one among 10.
Result<Timing> idle_1000(const Subject& subject);

} // namespace crushform::bench
