#include "bench/benchmarks.hpp"
#include "cli/inputs.hpp"
#include "cli/json_output.hpp"
#include "cli/table.hpp"
#include "core/text/nearest.hpp"

#include <crushform/world.hpp>

namespace crushform::cli {
namespace {

Result<std::vector<bench::Benchmark>> choose_benchmarks(const std::string& only) {
    std::vector<bench::Benchmark> chosen;
    std::vector<std::string_view> names;
    for (const bench::Benchmark& benchmark : bench::benchmarks()) {
        names.push_back(benchmark.name);
        if (only.empty() || equal_ignoring_case(only, benchmark.name)) {
            chosen.push_back(benchmark);
        }
    }
    if (chosen.empty()) {
        return Error{"unknown benchmark \"" + only + "\"; " + suggest(only, names)};
    }
    return chosen;
}

} // namespace

Status run_bench(const BenchOptions& options) {
    const auto settings = load_settings(options.settings);
    const auto chosen = choose_benchmarks(options.only);
    if (!settings || !chosen) {
        return settings ? chosen.error() : settings.error();
    }
    const auto vehicle = load_car(options.car);
    if (!vehicle) {
        return vehicle.error();
    }
    Json results = Json::array();
    std::vector<Row> rows{{"benchmark", "ours", "baseline", "ratio", "the baseline is"}};
    for (const bench::Benchmark& benchmark : *chosen) {
        const std::string name{benchmark.name};
        const Progress progress{"Timing " + name};
        const auto timing = benchmark.run(*vehicle, *settings);
        if (!timing) {
            return Error{name + ": " + timing.error().message};
        }
        const double ratio = timing->baseline_us / timing->ours_us;
        results.push_back({{"name", name},
                           {"ours_us", timing->ours_us},
                           {"baseline", benchmark.baseline},
                           {"baseline_us", timing->baseline_us},
                           {"ratio", ratio}});
        rows.push_back({name, fixed(timing->ours_us, 1) + " us", fixed(timing->baseline_us, 1) + " us", fixed(ratio, 1),
                        std::string{benchmark.baseline}});
    }
    const std::string simd_target = World{}.simd_name();
    if (options.json) {
        print_json({{"simd_target", simd_target}, {"results", results}});
    } else {
        print_table(rows);
        print_line("Medians on one core, with " + simd_target + ". The ratio is the baseline's time over ours.");
    }
    return {};
}

} // namespace crushform::cli
