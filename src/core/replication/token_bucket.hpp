#pragma once

#include <algorithm>

namespace crushform::detail {

/// It starts full.
class TokenBucket {
public:
    [[nodiscard]] bool has_one(double now_s, double rate_per_s, double depth) const {
        // Steps that add up to a token's time may fall a rounding error short of it.
        return owed(now_s, rate_per_s) + 1 <= depth + 1e-4;
    }

    bool take(double now_s, double rate_per_s, double depth) {
        if (!has_one(now_s, rate_per_s, depth)) {
            return false;
        }
        taken_ = owed(now_s, rate_per_s) + 1;
        taken_s_ = now_s;
        return true;
    }

private:
    [[nodiscard]] double owed(double now_s, double rate_per_s) const {
        return std::max(taken_ - (now_s - taken_s_) * rate_per_s, 0.0);
    }

    double taken_ = 0.0;
    double taken_s_ = 0.0;
};

/// The server's bucket is this many times as deep as the sender's, because jitter bunches reports.
inline constexpr double server_depth = 1.5;

} // namespace crushform::detail
