#pragma once

#include "sandbox/game.hpp"

namespace crushform::sandbox {

/// What rides along with the game: panels, sound and the reloading of files. It is made once the window, SDL and Dear
/// ImGui are up, and destroyed before them.
class Attachments {
public:
    explicit Attachments(Game& game) : game_(game) {}

    /// With the events of each physics step.
    void after_step(const Events& /*events*/) {}
    /// Once a frame, paused or not, after the steps and before anything is drawn.
    void each_frame(float /*real_dt_s*/) {}
    /// Within Dear ImGui's frame. The game keeps the top left corner and the bottom edge of the window for itself, and
    /// names Tab as the key that shows the panels.
    void draw() {}

private:
    [[maybe_unused]] Game& game_;
};

} // namespace crushform::sandbox
