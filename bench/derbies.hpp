#pragma once

#include "bench/benchmarks.hpp"

#include <vector>

/// The benchmarks that time a derby. The first four read one run of it.
namespace crushform::bench {

Result<Timing> frame_vs_soft_body(const Subject& subject);
Result<Timing> frame_vs_node_beam(const Subject& subject);
Result<Timing> derby_vs_rigid(const Subject& subject);
Result<Timing> worst_frame(const Subject& subject);
Result<Timing> scale_640(const Subject& subject);
Result<Timing> two_workers(const Subject& subject);

/// The mean frame of a derby of one size.
struct DerbyCost {
    int cars = 0;
    double crushform_us = 0.0;
    double whole_us = 0.0;
    /// The whole frame with no damage.
    double rigid_us = 0.0;
};

/// For derbies from 16 cars to 640.
Result<std::vector<DerbyCost>> cost_by_cars(const Subject& subject);

} // namespace crushform::bench
