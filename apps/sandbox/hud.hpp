#pragma once

#include "sandbox/sandbox.hpp"
#include "sandbox/window.hpp"

namespace crushform::sandbox {

struct HudOptions {
    bool shows_controls = true;
    bool has_gamepad = false;
    /// Only the gauges and the state of time, for a recording.
    bool is_bare = false;
};

/// The controls, the stations, the speed, the damage and the messages, behind Dear ImGui's windows. It returns the
/// station that was clicked, if any.
std::optional<Command> draw_hud(Sandbox& sandbox, const HudOptions& options);

/// Shows a frame with only that line in it.
void show_notice(Window& window, const std::string& text);

} // namespace crushform::sandbox
