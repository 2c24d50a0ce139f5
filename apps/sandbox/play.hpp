#pragma once

#include "sandbox/command.hpp"
#include "sandbox/session.hpp"
#include "sandbox/view/quality.hpp"
#include "sandbox/window.hpp"

namespace crushform::sandbox {

struct PlayOptions {
    Sources sources;
    /// Its `log` takes what is printed, which is also shown in the window.
    SessionOptions session;
    /// Unset, it suits the machine.
    std::optional<Quality> quality;
    /// With a script, each frame moves the game on by a fixed time, and the game ends when the script does.
    std::vector<Command> script;
    /// Each of these two may be empty. The first gets every frame as an animation, and the second the game's state.
    std::filesystem::path recording;
    std::filesystem::path status;
};

/// Returns when the window is closed.
Status play(Window& window, Vehicle vehicle, const Settings& settings, const PlayOptions& options);

} // namespace crushform::sandbox
