#pragma once

#include "sandbox/command.hpp"
#include "scenes/handling.hpp"

#include <SDL.h>

#include <bitset>
#include <vector>

namespace crushform::sandbox {

/// What the player did in one frame.
struct Wishes {
    scenes::Controls controls;
    /// Of the camera around the car: to the right, and up.
    Vec2 turn_rad{0.0F};
    /// Notches of the mouse wheel; positive is nearer.
    float zoom = 0.0F;
    std::vector<Command> commands;
};

/// The keyboard, the mouse, dropped files and the gamepad that was plugged in last. It needs Dear ImGui's context,
/// whose windows come first.
class Input {
public:
    Input();
    Input(const Input&) = delete;
    Input& operator=(const Input&) = delete;
    ~Input();

    void take(const SDL_Event& event);
    /// Since the last call.
    Wishes gather(float dt_s);

    [[nodiscard]] bool has_gamepad() const { return gamepad_ != nullptr; }

private:
    void take_key(const SDL_KeyboardEvent& key);
    void take_mouse(const SDL_Event& event);

    Wishes wishes_;
    std::bitset<SDL_NUM_SCANCODES> held_;
    /// A tap that is shorter than a frame still counts.
    std::bitset<SDL_NUM_SCANCODES> tapped_;
    /// How far the mouse has moved since a button went down on the scene.
    std::optional<float> dragged_px_;
    SDL_GameController* gamepad_ = nullptr;
};

} // namespace crushform::sandbox
