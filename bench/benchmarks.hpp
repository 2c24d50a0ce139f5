#pragma once

#include "bench/comparison.hpp"

#include <crushform/rigging.hpp>
#include <crushform/settings.hpp>

#include <filesystem>
#include <memory>
#include <span>
#include <string_view>

/// To add a benchmark, write a function that hands two contenders to `compare`, and list it in benchmarks.cpp.
namespace crushform::bench {

struct DerbyFigures;

/// What the benchmarks of one run are given.
struct Subject {
    const Vehicle& vehicle;
    const Settings& settings;
    /// The model or rig file that the vehicle came from.
    std::filesystem::path path;
    /// Imports and rigs that file again, just as it was the first time.
    std::function<Result<Vehicle>()> load;
    /// Several benchmarks read one derby, which the first of them runs.
    mutable std::shared_ptr<const DerbyFigures> derby;
};

struct Benchmark {
    std::string_view name;
    /// What Crushform is compared with.
    std::string_view baseline;
    /// Returns `Timing::skip` where this car or machine cannot run it, and an error where the work went wrong.
    Result<Timing> (*run)(const Subject& subject);
    /// It is slow, or must have the process to itself, so it runs only when it is named.
    bool on_request = false;
};

std::span<const Benchmark> benchmarks();

} // namespace crushform::bench
