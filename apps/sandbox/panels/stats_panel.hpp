#pragma once

#include "sandbox/game.hpp"

namespace crushform::sandbox {

/// Timings, events and network traffic.
class StatsPanel {
public:
    void after_step(const Events& events);
    void each_frame(const Game& game);
    void draw(Game& game) const;

private:
    /// Sums over about a second, since figures that change with each frame cannot be read.
    struct Period {
        float seconds = 0.0F;
        float longest_frame_s = 0.0F;
        float steps_s = 0.0F;
        float draw_s = 0.0F;
        int frames = 0;
        int steps = 0;
        std::uint64_t damage_bytes = 0;
        std::uint64_t motion_bytes = 0;
    };

    void draw_timings(const World& world) const;
    void draw_traffic(const Network& network) const;

    Period open_;
    Period shown_;
    /// When the open period began.
    Network sent_;
    std::array<float, 120> frames_ms_{};
    std::size_t frames_ = 0;
    std::array<std::size_t, 8> event_counts_{};
};

} // namespace crushform::sandbox
