#pragma once

#include "bench/comparison.hpp"

#include <crushform/rigging.hpp>
#include <crushform/settings.hpp>

#include <span>
#include <string_view>

/// To add a benchmark, write a function that hands two contenders to `compare`, and list it in benchmarks.cpp.
namespace crushform::bench {

struct Benchmark {
    std::string_view name;
    /// What Crushform is compared with.
    std::string_view baseline;
    Result<Timing> (*run)(const Vehicle& vehicle, const Settings& settings);
};

std::span<const Benchmark> benchmarks();

} // namespace crushform::bench
