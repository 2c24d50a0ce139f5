#pragma once

#include "sandbox/live/live_car.hpp"

namespace crushform::sandbox {

/// Edits the player's profile and parts, and saves them to the rig file.
class TunePanel {
public:
    /// Returns the part that is being tuned, with any value that is being dragged.
    std::optional<PartDef> draw(Game& game, LiveCar& live);

private:
    void draw_heading(Game& game, LiveCar& live);
    void commit(LiveCar& live, RigTuning tuning);

    int part_ = 0;
    std::string refusal_;
};

} // namespace crushform::sandbox
