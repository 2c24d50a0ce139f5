#pragma once

#include "sandbox/game.hpp"

namespace crushform::sandbox {

struct PlayOptions {
    Sources sources;
    int width = 1280;
    int height = 720;
};

/// Opens the window, and returns when it is closed.
Status play(Vehicle vehicle, const Settings& settings, const PlayOptions& options);

} // namespace crushform::sandbox
