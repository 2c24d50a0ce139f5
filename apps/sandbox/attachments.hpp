#pragma once

#include "sandbox/panels/panels.hpp"

namespace crushform::sandbox {

/// What rides along with the game: panels, sound and the reloading of files. It is made once the window, SDL and Dear
/// ImGui are up, and destroyed before them.
class Attachments {
public:
    explicit Attachments(Game& game)
        : game_(game), settings_(game), car_(game), panels_(game, settings_, car_, speaker_) {}

    /// With the events of each physics step.
    void after_step(const Events& events) {
        speaker_.hear_step(game_);
        panels_.after_step(events);
    }

    /// Once a frame, paused or not, after the steps and before anything is drawn.
    void each_frame(float real_dt_s) {
        since_poll_s_ += real_dt_s;
        if (since_poll_s_ >= FileWatch::interval_s) {
            since_poll_s_ = 0.0F;
            settings_.poll();
            car_.poll();
        }
        car_.each_frame();
        panels_.each_frame(real_dt_s);
    }

    /// Within Dear ImGui's frame. The game keeps the top left corner and the bottom edge of the window for itself, and
    /// names Tab as the key that shows the panels.
    void draw() { panels_.draw(); }

private:
    Game& game_;
    Speaker speaker_;
    LiveSettings settings_;
    LiveCar car_;
    Panels panels_;
    float since_poll_s_ = 0.0F;
};

} // namespace crushform::sandbox
