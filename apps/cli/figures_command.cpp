#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/terminal.hpp"
#include "cli/wreck_model.hpp"
#include "scenes/run.hpp"

#include <format>

namespace crushform::cli {
namespace {

struct RealTest {
    std::string_view name;
    std::string_view scenario;
    float speed_kmh;
    std::string_view crush_mm;
    /// Empty where the reports give no pulse.
    std::string_view travel_mm, stop_ms, peak_g, rebound;
};

constexpr std::array<RealTest, 4> real_tests{{
    {"wall, 4 km/h", "wall", 4, "0"},
    {"wall, 40 km/h", "wall", 40, "230"},
    {"wall, 56 km/h", "wall", 56, "349–535", "663–746", "71–76", "40–45", "0.06–0.17"},
    {"pole, 32 km/h", "pole", 32, "379–394", "", "97–112", "17–18"},
}};

constexpr std::string_view introduction = R"(# Crash figures

`crushform figures` makes this page by crashing {} in Jolt, as `crushform crash` does.
Crush is the farthest that any vertex stays moved. Time and travel run from first touch to standstill, and the peak is
the hardest step's mean.

## Beside real tests

The real figures, in brackets, are from full-scale tests run for NHTSA, the US road safety agency, read from third-party
copies of the reports. At 56 km/h the crush is the range of eight sedans and three Toyota Camry tests, and the pulse is
the Camry's (tests 10146, 8545 and 7520). The 40 km/h test is a Mazda6's, and the pole tests are 8558 and 7523.

| test, at 240 Hz | crush, mm | travel, mm | time to stop, ms | peak, g | rebound ÷ impact speed |
|---|---|---|---|---|---|
)";

constexpr std::string_view rates_heading = R"(
Crush is what the profiles are calibrated to. Their stiffness is a third-party fit to NHTSA's tests, and nothing is
tuned to a scenario. A real car also squeezes elastically by some 15 to 20 cm and springs back. Ours travels only as far
as it stays crushed, so that its nose is never seen inside the wall, and so it stops sooner and harder.

## At any step rate

Crush in mm. The hitch is one frame of 0.3 s in the middle of the crash, at 60 Hz. The hard stop is at 60 Hz too.

| scenario | 30 Hz | 60 Hz | 120 Hz | 240 Hz | with a hitch | hard stop |
|---|---|---|---|---|---|---|
)";

std::string beside(double ours, int decimals, std::string_view real) {
    return std::format(" {:.{}f} {}|", ours, decimals, real.empty() ? "" : std::format("({}) ", real));
}

} // namespace

Status run_figures(const FiguresOptions& options) {
    const auto settings = load_settings(options.settings);
    if (!settings) {
        return settings.error();
    }
    const auto vehicle = load_car(options.car);
    if (!vehicle) {
        return vehicle.error();
    }
    if (const auto trial = scenes::Run::start(vehicle->rig, {}, *settings); !trial) {
        return trial.error();
    }
    const auto crash = [&](const scenes::RunOptions& which) {
        scenes::Run run = *scenes::Run::start(vehicle->rig, which, *settings);
        run.finish();
        return std::pair{1000 * deepest_crush_m(*vehicle, run.world(), run.car().body()),
                         run.pulse().value_or(scenes::Pulse{})};
    };

    std::string page = std::format(introduction, options.car.file.empty() ? "the built-in sedan" : "the given car");
    for (const RealTest& test : real_tests) {
        const auto [crush_mm, pulse] = crash({.scenario = test.scenario, .speed_kmh = test.speed_kmh});
        page += std::format("| {} |", test.name) + beside(crush_mm, 0, test.crush_mm);
        page += crush_mm == 0
                    ? " | | | |"
                    : beside(1000 * pulse.travel_m, 0, test.travel_mm) + beside(1000 * pulse.stop_s, 0, test.stop_ms) +
                          beside(pulse.peak_g, 0, test.peak_g) + beside(pulse.rebound, 2, test.rebound);
        page += '\n';
    }
    page += rates_heading;
    for (const std::string_view scenario : {"wall", "offset", "pole", "side", "rear", "headon", "drop"}) {
        page += std::format("| `{}` |", scenario);
        for (const int hz : {30, 60, 120, 240}) {
            page += beside(crash({.scenario = scenario, .hz = hz}).first, 0, "");
        }
        page +=
            scenario == "drop" ? " |" : beside(crash({.scenario = scenario, .hz = 60, .hitch_s = 0.3F}).first, 0, "");
        page += beside(crash({.scenario = scenario, .hz = 60, .stage = {.crumple = false}}).first, 0, "") + '\n';
    }
    page.pop_back();
    print_document(page);
    return {};
}

} // namespace crushform::cli
