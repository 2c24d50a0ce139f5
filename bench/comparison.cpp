#include "bench/comparison.hpp"

#include <algorithm>
#include <chrono>
#include <vector>

namespace crushform::bench {
namespace {

/// For each case, its time in each round.
using Samples = std::vector<std::vector<double>>;

Status run_round(const Contender& contender, Samples& samples) {
    using Clock = std::chrono::steady_clock;
    for (std::size_t index = 0; index < samples.size(); ++index) {
        contender.prepare(index);
        const Clock::time_point start = Clock::now();
        contender.work(index);
        const std::chrono::duration<double, std::micro> elapsed = Clock::now() - start;
        samples[index].push_back(elapsed.count());
        if (Status status = contender.check(index); !status) {
            return status;
        }
    }
    return {};
}

double mean_of_medians(Samples& samples) {
    double sum = 0.0;
    for (std::vector<double>& times : samples) {
        times.erase(times.begin());
        std::ranges::sort(times);
        sum += (times[(times.size() - 1) / 2] + times[times.size() / 2]) / 2;
    }
    return sum / static_cast<double>(samples.size());
}

} // namespace

Result<Timing> compare(const Contender& ours, const Contender& baseline, std::size_t cases, int rounds) {
    assert(cases > 0 && rounds > 0);
    Samples our_samples(cases);
    Samples baseline_samples(cases);
    for (int round = 0; round <= rounds; ++round) {
        if (const Status status = run_round(ours, our_samples); !status) {
            return status.error();
        }
        if (const Status status = run_round(baseline, baseline_samples); !status) {
            return status.error();
        }
    }
    return Timing{.ours_us = mean_of_medians(our_samples), .baseline_us = mean_of_medians(baseline_samples)};
}

} // namespace crushform::bench
