#pragma once

#include <crushform/result.hpp>

#include <cstddef>
#include <functional>
#include <string>

namespace crushform::bench {

/// One way to do a piece of work, in each of several cases. Only `work` is timed.
struct Contender {
    std::function<void(std::size_t index)> prepare;
    std::function<void(std::size_t index)> work;
    /// Fails the benchmark if the work was not really done.
    std::function<Status(std::size_t index)> check;
};

/// The time of one case: the median of each case over the rounds, averaged over the cases.
struct Timing {
    double ours_us = 0.0;
    double baseline_us = 0.0;
    /// A line for the reader about what was measured, if the figures need one.
    std::string note;
    /// Why nothing was measured, if nothing was.
    std::string skipped;

    static Timing skip(std::string reason) { return {.skipped = std::move(reason)}; }
};

/// In each round, one contender does all the cases and then the other does, so both meet the same machine.
/// A first round, which warms the caches, is not counted.
Result<Timing> compare(const Contender& ours, const Contender& baseline, std::size_t cases, int rounds);

} // namespace crushform::bench
