#pragma once

#include <crushform/network.hpp>

#include <deque>

namespace crushform::detail {

/// What other vehicles' sources say that they did to one body. Two machines may each see a crash, or only one, or one
/// may see a mere graze, and the body must take it once: so it takes as much as the side that saw more. Times are of
/// the contacts, on the server's clock, however late word of them came.
class Shares {
public:
    struct Share {
        NetId from = 0;
        Change change;
        float energy_j = 0.0F;
        double made_s = 0.0;
        double arrived_s = 0.0;
    };

    /// Holds it for a while. Returns false if there is no room, or if with the others that have lately come from that
    /// vehicle it makes more than `most_j`.
    bool offer(const Share& share, float most_j);
    /// For a hit from the body's own source. Returns false if the body has already taken that much as shares.
    bool admit_own(NetId other, float energy_j, double made_s);
    /// The next that has waited long enough, and that the body's own source has not told of.
    std::optional<Share> take_due(double now_s, double memory_s);

    void drop_held() { held_.clear(); }
    [[nodiscard]] bool holds_any() const { return !held_.empty(); }

private:
    /// A stretch of contact with one vehicle.
    struct Stretch {
        /// Adds a hit to one side's total, and returns whether that is now more than the body has taken.
        bool takes(float& total_j, float energy_j);

        NetId other;
        double from_s;
        double to_s;
        float own_j = 0.0F;
        /// Of all the shares that were offered, and of those that have come due.
        float offered_j = 0.0F;
        float due_j = 0.0F;
        float taken_j = 0.0F;
    };

    Stretch& stretch_of(NetId other, double time_s);

    std::deque<Share> held_;
    std::deque<Share> lately_due_;
    std::deque<Stretch> stretches_;
};

} // namespace crushform::detail
