#include <crushform/resistance.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace crushform {
namespace {

/// How far a body has given way under a force, and the work that took.
struct Yield {
    float depth_m = 0.0F;
    float work_j = 0.0F;
};

Yield yield_to(const Resistance& resistance, float force_n) {
    Yield yield;
    for (std::size_t i = 1; i < resistance.knots.size(); ++i) {
        const auto& from = resistance.knots[i - 1];
        const auto& to = resistance.knots[i];
        if (force_n <= from.force_n || to.force_n <= from.force_n) {
            break;
        }
        const float reached_n = std::min(force_n, to.force_n);
        const float travel_m = (to.depth_m - from.depth_m) * (reached_n - from.force_n) / (to.force_n - from.force_n);
        yield.depth_m += travel_m;
        yield.work_j += travel_m * (from.force_n + reached_n) / 2;
    }
    return yield;
}

/// How two bodies give way together, at each force at which either's curve bends.
class Together {
public:
    Together(const Resistance& first, const Resistance& second) {
        std::ranges::merge(first.knots, second.knots, bends_.begin(), {}, &Resistance::Knot::force_n,
                           &Resistance::Knot::force_n);
        for (std::size_t i = 0; i < bends_.size(); ++i) {
            const Yield one = yield_to(first, bends_[i].force_n);
            const Yield another = yield_to(second, bends_[i].force_n);
            yields_[i] = {one.depth_m + another.depth_m, one.work_j + another.work_j};
        }
    }

    /// The force at which their `measure` adds up to `total`, or one that crushes both fully.
    [[nodiscard]] float force_for(float Yield::* measure, float total) const {
        const auto past = std::ranges::find_if(yields_, [&](const Yield& yield) { return yield.*measure > total; });
        if (past == yields_.begin() || past == yields_.end()) {
            return past == yields_.end() ? bends_.back().force_n : 0.0F;
        }
        const float low_n = bends_[past - yields_.begin() - 1].force_n;
        const float high_n = bends_[past - yields_.begin()].force_n;
        const float share = (total - past[-1].*measure) / (past[0].*measure - past[-1].*measure);
        // Between two bends, depth grows with the force, and work with its square.
        return measure == &Yield::depth_m ? low_n + share * (high_n - low_n)
                                          : std::sqrt(low_n * low_n + share * (high_n * high_n - low_n * low_n));
    }

private:
    static constexpr std::size_t count = 2 * std::tuple_size_v<decltype(Resistance::knots)>;

    std::array<Resistance::Knot, count> bends_;
    std::array<Yield, count> yields_;
};

} // namespace

float Resistance::force_n(float depth_m) const {
    const float inside_m = std::max(depth_m, 0.0F);
    for (std::size_t i = 1; i < knots.size(); ++i) {
        const Knot& from = knots[i - 1];
        const Knot& to = knots[i];
        if (inside_m < to.depth_m) {
            return from.force_n + (to.force_n - from.force_n) * (inside_m - from.depth_m) / (to.depth_m - from.depth_m);
        }
    }
    return std::numeric_limits<float>::infinity();
}

Resistance in_series(const Resistance& first, const Resistance& second) {
    Resistance both{.elastic_j = first.elastic_j + second.elastic_j};
    const Together together{first, second};
    const float room_m = first.knots.back().depth_m + second.knots.back().depth_m;
    const auto last = static_cast<float>(both.knots.size() - 1);
    for (std::size_t i = 0; i < both.knots.size(); ++i) {
        const float along = static_cast<float>(i) / last;
        const float depth_m = room_m * along * along;
        both.knots[i] = {depth_m, together.force_for(&Yield::depth_m, depth_m)};
    }
    return both;
}

float energy_share(const Resistance& own, const Resistance& other, float energy_j, float depth_m) {
    const Together together{own, other};
    const float from_n = depth_m > 0 ? together.force_for(&Yield::depth_m, depth_m) : 0.0F;
    const float own_before = yield_to(own, from_n).work_j;
    const float other_before = yield_to(other, from_n).work_j;
    const float to_n = together.force_for(&Yield::work_j, own_before + other_before + energy_j);
    const float own_j = yield_to(own, to_n).work_j - own_before;
    const float other_j = yield_to(other, to_n).work_j - other_before;
    // What neither can take is split evenly.
    const float left_over_j = std::max(energy_j - own_j - other_j, 0.0F);
    const float total_j = own_j + other_j + left_over_j;
    return total_j > 0 ? (own_j + left_over_j / 2) / total_j : 0.5F;
}

} // namespace crushform
