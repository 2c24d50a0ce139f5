#pragma once

#include <cmath>
#include <utility>

/// Finds how far a striker travels for its energy.
namespace crushform::detail {

struct Trial {
    float travel_m;
    float work_j;
};

/// Where between `low` and `high` the parabola through three trials reaches the energy. Force rises about linearly
/// with crush, so work is close to such a parabola.
inline float parabola_travel_m(const Trial& low, const Trial& high, const Trial& third, float energy_j) {
    const float span_m = high.travel_m - low.travel_m;
    const float mean_n = (high.work_j - low.work_j) / span_m;
    const float third_n = (third.work_j - low.work_j) / (third.travel_m - low.travel_m);
    const float curve = (third_n - mean_n) / (third.travel_m - high.travel_m);
    const float start_n = mean_n - curve * span_m;
    const float left_j = energy_j - low.work_j;
    return low.travel_m + 2.0F * left_j / (start_n + std::sqrt(start_n * start_n + 4.0F * curve * left_j));
}

/// The travel, up to `deepest_m`, at which `work` equals the energy. Work is 0 at no travel and never falls. It starts
/// to rise in earnest at `touch_m`, where the striker meets the floor of an earlier dent.
template <typename Work>
float solve_travel_m(Work work, float energy_j, float touch_m, float deepest_m) {
    constexpr float energy_tolerance = 0.002F;
    constexpr float travel_tolerance_m = 1e-4F;
    constexpr int parabolas = 6;
    constexpr int bisections = 14;

    Trial low{0.0F, 0.0F};
    Trial high{deepest_m, work(deepest_m)};
    if (high.work_j <= energy_j) {
        return deepest_m;
    }
    if (touch_m > 0 && touch_m < deepest_m) {
        const Trial touch{touch_m, work(touch_m)};
        (touch.work_j < energy_j ? low : high) = touch;
    }
    const auto share = [&] { return (energy_j - low.work_j) / (high.work_j - low.work_j); };
    float next_m = low.travel_m + (high.travel_m - low.travel_m) * std::sqrt(share());
    for (int i = 0; i < parabolas + bisections && high.travel_m - low.travel_m > travel_tolerance_m; ++i) {
        // Also catches a NaN, from a parabola that never reaches the energy.
        const bool is_inside = next_m > low.travel_m && next_m < high.travel_m;
        const float travel_m = is_inside && i < parabolas ? next_m : (low.travel_m + high.travel_m) / 2;
        const Trial trial{travel_m, work(travel_m)};
        if (std::abs(trial.work_j - energy_j) <= energy_tolerance * energy_j) {
            return travel_m;
        }
        const Trial dropped = std::exchange(trial.work_j < energy_j ? low : high, trial);
        next_m = parabola_travel_m(low, high, dropped, energy_j);
    }
    return low.travel_m + (high.travel_m - low.travel_m) * share();
}

} // namespace crushform::detail
