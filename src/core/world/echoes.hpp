#pragma once

#include <crushform/damage.hpp>

#include <cstdint>
#include <deque>

namespace crushform::detail {

/// Remembers what a body's events have told, so that steps which are simulated again do not tell it twice.
class Echoes {
public:
    enum class Kind { dent, scrape, repair, part, pane, light, tire, dirt };

    struct News {
        Kind kind = Kind::dent;
        std::int64_t item = 0;
        int state = 0;
        /// The energy of a dent or the work of a scrape, which a second simulation may split differently.
        float amount = 1.0F;
    };

    /// A contact is known again by what was touched, and any other hit by its direction too.
    static News of_hit(const Cause& cause, const Vec3& direction, float energy_j);
    static News of_scrape(const Cause& cause, float work_j) {
        return {Kind::scrape, static_cast<std::int64_t>(cause.tag), 0, work_j + 1};
    }

    /// Notes it, and returns whether it was told before the rewind.
    bool is_echo(const News& news, double now_s);

    [[nodiscard]] std::uint64_t count() const { return forgotten_ + told_.size(); }
    /// Expects all that was told after the first `count` to come again by then.
    void rewind(std::uint64_t count, double now_s, double until_s);

private:
    std::deque<News> told_;
    std::uint64_t forgotten_ = 0;
    std::deque<News> expected_;
    double expected_until_s_ = 0.0;
};

} // namespace crushform::detail
