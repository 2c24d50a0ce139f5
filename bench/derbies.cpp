#include "bench/derbies.hpp"

#include "bench/node_beam.hpp"
#include "bench/soft_body.hpp"
#include "bench/timed_derby.hpp"

#include <algorithm>
#include <cstdio>
#include <numeric>
#include <thread>

namespace crushform::bench {

struct DerbyFigures {
    std::vector<FrameCost> damaged;
    std::vector<FrameCost> rigid;
    /// A frame of one body each.
    std::vector<double> soft_body_us;
    std::vector<double> node_beam_us;
    DerbyTally tally;
};

namespace {

constexpr int derby_cars = 64;
constexpr int derby_frames = 20 * 60;
/// For a comparison of two sizes or of workers, and for the plot.
constexpr int short_derby_frames = 4 * 60;
constexpr int plotted_frames = 5 * 60;
/// Contenders take turns this many frames at a time, so that each has warm caches and all meet the same machine.
constexpr int turn_frames = 60;
constexpr int baseline_turn_frames = 20;

using Derbies = std::vector<std::unique_ptr<TimedDerby>>;

double quantile(std::vector<double> values, double share) {
    const auto place = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size()));
    std::ranges::nth_element(values, place);
    return *place;
}

template <typename Read>
std::vector<double> times_of(const std::vector<FrameCost>& frames, Read read) {
    std::vector<double> times(frames.size());
    std::ranges::transform(frames, times.begin(), read);
    return times;
}

template <typename Read>
double mean_of(const std::vector<FrameCost>& frames, Read read) {
    const std::vector<double> times = times_of(frames, read);
    return std::accumulate(times.begin(), times.end(), 0.0) / static_cast<double>(times.size());
}

template <typename... Values>
std::string worded(const char* format, Values... values) {
    std::array<char, 256> text{};
    std::ignore = std::snprintf(text.data(), text.size(), format, values...);
    return text.data();
}

double per_car_second(int count, int cars, int frames) {
    return count / (static_cast<double>(cars) * frames * frame_s);
}

/// Runs one derby for each of the rules, in turns, with `between` after each round of turns.
template <typename Between>
Result<std::vector<std::pair<std::vector<FrameCost>, DerbyTally>>>
run_in_turns(const Subject& subject, std::initializer_list<DerbyRules> all_rules, int frames, Between between) {
    Derbies derbies;
    for (const DerbyRules& rules : all_rules) {
        auto derby = TimedDerby::create(subject.vehicle.rig, subject.settings, rules);
        if (!derby) {
            return derby.error();
        }
        derbies.push_back(*std::move(derby));
    }
    std::vector<std::pair<std::vector<FrameCost>, DerbyTally>> runs(derbies.size());
    for (int frame = 0; frame < frames; frame += turn_frames) {
        for (std::size_t i = 0; i < derbies.size(); ++i) {
            std::generate_n(std::back_inserter(runs[i].first), turn_frames, [&] { return derbies[i]->step(); });
            runs[i].second = derbies[i]->tally();
        }
        between();
    }
    return runs;
}

template <typename Baseline>
void take_turn(Baseline& baseline, std::vector<double>& times_us) {
    for (int frame = 0; frame < baseline_turn_frames; ++frame) {
        const double start_us = processor_us();
        baseline.step(frame_s);
        times_us.push_back(processor_us() - start_us);
    }
}

Result<DerbyFigures> run_derby(const Subject& subject) {
    DerbyFigures figures;
    SoftBody soft_body;
    const auto node_beam = std::make_unique<NodeBeam>();
    auto runs = run_in_turns(subject, {{derby_cars}, {derby_cars, false}}, derby_frames, [&] {
        take_turn(soft_body, figures.soft_body_us);
        take_turn(*node_beam, figures.node_beam_us);
    });
    if (!runs) {
        return runs.error();
    }
    if (!soft_body.is_standing() || !node_beam->is_standing()) {
        return Error{"a baseline's body fell apart, which is a bug in the benchmark"};
    }
    std::tie(figures.damaged, figures.tally) = std::move(runs->front());
    figures.rigid = std::move(runs->back().first);
    return figures;
}

/// Empty if it can.
std::string why_it_cannot_drive(const Subject& subject) {
    const RigDef& def = subject.vehicle.rig->def();
    return def.wheels.size() < 2 || def.colliders.empty() ? "a derby needs a car with wheels and colliders" : "";
}

template <typename Read>
Result<Timing> read_derby(const Subject& subject, Read read) {
    if (std::string reason = why_it_cannot_drive(subject); !reason.empty()) {
        return Timing::skip(std::move(reason));
    }
    if (subject.derby == nullptr) {
        Result<DerbyFigures> figures = run_derby(subject);
        if (!figures) {
            return figures.error();
        }
        subject.derby = std::make_shared<const DerbyFigures>(*std::move(figures));
    }
    return subject.derby->tally.hits > 0 ? read(*subject.derby) : Timing::skip("no car was dented in the derby");
}

double per_car_us(const std::vector<FrameCost>& frames, int cars) {
    return mean_of(frames, &FrameCost::crushform_us) / cars;
}

} // namespace

Result<Timing> frame_vs_soft_body(const Subject& subject) {
    return read_derby(subject, [](const DerbyFigures& derby) {
        const auto rate = [](int count) { return per_car_second(count, derby_cars, derby_frames); };
        const DerbyTally& tally = derby.tally;
        return Timing{per_car_us(derby.damaged, derby_cars), quantile(derby.soft_body_us, 0.5),
                      worded("in a second, a car takes %.1f hits, %.1f scrapes and %.2f collider rebuilds; %d parts "
                             "fall in all",
                             rate(tally.hits), rate(tally.scrapes), rate(tally.collider_builds), tally.parts_fallen)};
    });
}

Result<Timing> frame_vs_node_beam(const Subject& subject) {
    return read_derby(subject, [](const DerbyFigures& derby) {
        return Timing{per_car_us(derby.damaged, derby_cars), quantile(derby.node_beam_us, 0.5)};
    });
}

Result<Timing> derby_vs_rigid(const Subject& subject) {
    return read_derby(subject, [](const DerbyFigures& derby) {
        const auto part = [&](double FrameCost::* cost) { return mean_of(derby.damaged, cost); };
        return Timing{mean_of(derby.damaged, &FrameCost::whole_us), mean_of(derby.rigid, &FrameCost::whole_us),
                      worded("Jolt takes %.0f us, Crushform %.0f us on the game's thread and %.0f us on a worker",
                             part(&FrameCost::physics_us), part(&FrameCost::game_thread_us),
                             part(&FrameCost::worker_us))};
    });
}

Result<Timing> worst_frame(const Subject& subject) {
    return read_derby(subject, [](const DerbyFigures& derby) {
        // The game's thread waits for whatever one worker cannot do in the rest of the frame.
        const std::vector<double> times_us = times_of(derby.damaged, [](const FrameCost& frame) {
            return frame.game_thread_us + std::clamp(frame.whole_us() - 1e6 * frame_s, 0.0, frame.worker_us);
        });
        return Timing{quantile(times_us, 0.999), quantile(times_of(derby.rigid, &FrameCost::whole_us), 0.5),
                      worded("its median is %.0f us", quantile(times_us, 0.5))};
    });
}

Result<Timing> scale_640(const Subject& subject) {
    constexpr int many = 10 * derby_cars;
    if (std::string reason = why_it_cannot_drive(subject); !reason.empty()) {
        return Timing::skip(std::move(reason));
    }
    const auto runs = run_in_turns(subject, {{many}, {derby_cars}}, short_derby_frames, [] {});
    if (!runs) {
        return runs.error();
    }
    return Timing{per_car_us(runs->front().first, many), per_car_us(runs->back().first, derby_cars),
                  worded("in a second, a car takes %.1f hits among %d, and %.1f among %d",
                         per_car_second(runs->front().second.hits, many, short_derby_frames), many,
                         per_car_second(runs->back().second.hits, derby_cars, short_derby_frames), derby_cars)};
}

Result<Timing> two_workers(const Subject& subject) {
    std::string reason = why_it_cannot_drive(subject);
    if (!reason.empty() || std::thread::hardware_concurrency() == 1) {
        return Timing::skip(reason.empty() ? "this machine has one core" : std::move(reason));
    }
    const auto runs = run_in_turns(subject, {{derby_cars, true, 2}, {derby_cars, true, 1}}, short_derby_frames, [] {});
    if (!runs) {
        return runs.error();
    }
    if (runs->front().second.hash != runs->back().second.hash) {
        return Error{"two workers gave other damage than one, which is a bug in Crushform"};
    }
    return Timing{mean_of(runs->front().first, &FrameCost::crushform_us),
                  mean_of(runs->back().first, &FrameCost::crushform_us)};
}

Result<std::vector<DerbyCost>> cost_by_cars(const Subject& subject) {
    if (std::string reason = why_it_cannot_drive(subject); !reason.empty()) {
        return Error{std::move(reason)};
    }
    std::vector<DerbyCost> costs;
    for (const int cars : {16, 64, 160, 320, 640}) {
        const auto runs = run_in_turns(subject, {{cars}, {cars, false}}, plotted_frames, [] {});
        if (!runs) {
            return runs.error();
        }
        const std::vector<FrameCost>& damaged = runs->front().first;
        costs.push_back({cars, mean_of(damaged, &FrameCost::crushform_us), mean_of(damaged, &FrameCost::whole_us),
                         mean_of(runs->back().first, &FrameCost::whole_us)});
    }
    return costs;
}

} // namespace crushform::bench
