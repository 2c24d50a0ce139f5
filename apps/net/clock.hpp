#pragma once

#include <chrono>

namespace crushform::net {

/// Real time since it was made.
class Clock {
public:
    [[nodiscard]] double now_s() const {
        return std::chrono::duration<double>{std::chrono::steady_clock::now() - start_}.count();
    }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

} // namespace crushform::net
