#include "bench/cost_plot.hpp"
#include "cli/inputs.hpp"
#include "cli/json_output.hpp"
#include "cli/table.hpp"
#include "core/text/nearest.hpp"

#include <crushform/assets.hpp>
#include <crushform/world.hpp>

namespace crushform::cli {
namespace {

Result<std::vector<bench::Benchmark>> choose_benchmarks(const std::string& only) {
    std::vector<bench::Benchmark> chosen;
    std::vector<std::string_view> names;
    for (const bench::Benchmark& benchmark : bench::benchmarks()) {
        names.push_back(benchmark.name);
        if (only.empty() ? !benchmark.on_request : equal_ignoring_case(only, benchmark.name)) {
            chosen.push_back(benchmark);
        }
    }
    if (chosen.empty()) {
        return Error{"unknown benchmark \"" + only + "\"; " + suggest(only, names)};
    }
    return chosen;
}

Status plot_derbies(const bench::Subject& subject, const std::filesystem::path& file) {
    if (!equal_ignoring_case(file.extension().string(), ".svg")) {
        return Error{file.string() + ": the plot is an SVG picture; end its name in .svg"};
    }
    const Progress progress{"Timing derbies of 16 to 640 cars"};
    const auto costs = bench::cost_by_cars(subject);
    if (!costs) {
        return costs.error();
    }
    const std::string svg = bench::plot_costs(*costs);
    return write_file(file, std::as_bytes(std::span{svg}));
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
    const bench::Subject subject{.vehicle = *vehicle,
                                 .settings = *settings,
                                 .path = *car_path(options.car),
                                 .load = [&] { return reload_car(options.car); }};
    if (!options.plot.empty()) {
        return plot_derbies(subject, options.plot);
    }
    Json results = Json::array();
    Json skipped = Json::array();
    std::vector<std::string> notes;
    std::vector<Row> rows{{"benchmark", "ours", "baseline", "ratio", "the baseline is"}};
    for (const bench::Benchmark& benchmark : *chosen) {
        const std::string name{benchmark.name};
        const Progress progress{"Timing " + name};
        const auto timing = benchmark.run(subject);
        if (!timing) {
            return Error{name + ": " + timing.error().message};
        }
        if (!timing->skipped.empty()) {
            skipped.push_back({{"name", name}, {"reason", timing->skipped}});
            notes.push_back(name + " was skipped: " + timing->skipped + ".");
            continue;
        }
        const double ratio = timing->baseline_us / timing->ours_us;
        results.push_back({{"name", name},
                           {"ours_us", timing->ours_us},
                           {"baseline", benchmark.baseline},
                           {"baseline_us", timing->baseline_us},
                           {"ratio", ratio}});
        rows.push_back({name, fixed(timing->ours_us, 1) + " us", fixed(timing->baseline_us, 1) + " us",
                        fixed(ratio, ratio < 10 ? 2 : 1), std::string{benchmark.baseline}});
        if (!timing->note.empty()) {
            results.back()["note"] = timing->note;
            notes.push_back(name + ": " + timing->note + ".");
        }
    }
    const std::string simd_target = World{}.simd_name();
    if (options.json) {
        print_json({{"simd_target", simd_target}, {"results", results}, {"skipped", skipped}});
    } else {
        print_table(rows);
        print_line("Timed with " + simd_target + ". The ratio is the baseline's time over ours.");
        for (const std::string& note : notes) {
            print_line(note);
        }
    }
    return {};
}

} // namespace crushform::cli
