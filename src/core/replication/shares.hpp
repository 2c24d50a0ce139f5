#pragma once

#include <crushform/network.hpp>

#include <deque>

namespace crushform::detail {

/// What other vehicles' sources say that they did to one body. Two machines may each see a crash, or only one, and the
/// body must take it once. Times are of the contacts, on the server's clock, however late word of them came.
class Shares {
public:
    struct Share {
        NetId from = 0;
        Change change;
        float energy_j = 0.0F;
        double made_s = 0.0;
        double arrived_s = 0.0;
    };

    /// Holds it, unless the body's own source has reported that contact. Returns false if there is no room, or if with
    /// the rest of its contact it comes to more than `most_j`.
    bool offer(const Share& share, float most_j);
    /// For a hit from the body's own source. Returns false if the body has already taken that contact as a share.
    bool admit_own(NetId other, double made_s);
    /// The next that has waited long enough.
    std::optional<Share> take_due(double now_s, double memory_s);

    void drop_held() { held_.clear(); }
    [[nodiscard]] bool holds_any() const { return !held_.empty(); }

private:
    /// A stretch of contact with one vehicle, as one side told it.
    struct Stretch {
        [[nodiscard]] bool covers(NetId vehicle, double time_s) const;
        NetId other;
        double from_s;
        double to_s;
    };

    static bool covers(const std::deque<Stretch>& stretches, NetId other, double time_s);
    static void extend(std::deque<Stretch>& stretches, NetId other, double time_s);

    std::deque<Share> held_;
    std::deque<Share> lately_issued_;
    std::deque<Stretch> own_;
    std::deque<Stretch> issued_;
};

} // namespace crushform::detail
