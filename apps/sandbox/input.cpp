#include "sandbox/input.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>

namespace crushform::sandbox {
namespace {

constexpr float longest_click_px = 5.0F;
constexpr float drag_rad_per_px = 0.006F;
constexpr float stick_radps = 2.5F;
constexpr float hammer_kj = 1.5F;
constexpr float wrecking_ball_kj = 15.0F;

struct Binding {
    SDL_Keycode key;
    SDL_GameControllerButton button;
    Command::Verb verb;
    float number = 0.0F;
};

constexpr std::array<Binding, 13> bindings{{
    {SDLK_r, SDL_CONTROLLER_BUTTON_X, Command::Verb::repair},
    {SDLK_e, SDL_CONTROLLER_BUTTON_B, Command::Verb::wash},
    {SDLK_BACKSPACE, SDL_CONTROLLER_BUTTON_BACK, Command::Verb::reset},
    {SDLK_t, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, Command::Verb::slow},
    {SDLK_p, SDL_CONTROLLER_BUTTON_START, Command::Verb::pause},
    {SDLK_c, SDL_CONTROLLER_BUTTON_Y, Command::Verb::camera},
    {SDLK_h, SDL_CONTROLLER_BUTTON_DPAD_UP, Command::Verb::help},
    {SDLK_g, SDL_CONTROLLER_BUTTON_INVALID, Command::Verb::next_quality},
    {SDLK_F12, SDL_CONTROLLER_BUTTON_INVALID, Command::Verb::screenshot},
    {SDLK_PAGEUP, SDL_CONTROLLER_BUTTON_DPAD_LEFT, Command::Verb::next_station, -1},
    {SDLK_PAGEDOWN, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, Command::Verb::next_station, 1},
    {SDLK_PAUSE, SDL_CONTROLLER_BUTTON_INVALID, Command::Verb::pause},
    {SDLK_F1, SDL_CONTROLLER_BUTTON_INVALID, Command::Verb::help},
}};

/// From -1 to 1, with nothing near the middle, where a stick never quite rests.
float axis_of(SDL_GameController* gamepad, SDL_GameControllerAxis axis) {
    constexpr float dead = 0.12F;
    const float value = gamepad != nullptr ? static_cast<float>(SDL_GameControllerGetAxis(gamepad, axis)) / 32767 : 0;
    return std::clamp((value - std::clamp(value, -dead, dead)) / (1 - dead), -1.0F, 1.0F);
}

} // namespace

Input::Input() {
    // Without it, there are still the keys.
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
}

Input::~Input() {
    if (gamepad_ != nullptr) {
        SDL_GameControllerClose(gamepad_);
    }
}

void Input::take_key(const SDL_KeyboardEvent& key) {
    const SDL_Scancode place = key.keysym.scancode;
    const bool is_pressed = key.type == SDL_KEYDOWN && !ImGui::GetIO().WantTextInput;
    held_[place] = is_pressed;
    if (!is_pressed || key.repeat != 0) {
        return;
    }
    tapped_[place] = true;
    const auto binding = std::ranges::find(bindings, key.keysym.sym, &Binding::key);
    if (place >= SDL_SCANCODE_1 && place <= SDL_SCANCODE_9) {
        wishes_.commands.push_back({Command::Verb::station, Vec3{static_cast<float>(place - SDL_SCANCODE_1)}});
    } else if (place == SDL_SCANCODE_0) {
        wishes_.commands.push_back({Command::Verb::next_surface});
    } else if (key.keysym.sym == SDLK_q && (key.keysym.mod & KMOD_CTRL) != 0) {
        wishes_.commands.push_back({Command::Verb::quit});
    } else if (key.keysym.sym == SDLK_r && (key.keysym.mod & KMOD_SHIFT) != 0) {
        wishes_.commands.push_back({Command::Verb::repair_all});
    } else if (binding != bindings.end()) {
        wishes_.commands.push_back({binding->verb, Vec3{binding->number}});
    }
}

void Input::take_mouse(const SDL_Event& event) {
    const ImGuiIO& io = ImGui::GetIO();
    if (event.type == SDL_MOUSEWHEEL && !io.WantCaptureMouse) {
        wishes_.zoom += static_cast<float>(event.wheel.y);
    } else if (event.type == SDL_MOUSEBUTTONDOWN && !io.WantCaptureMouse) {
        dragged_px_ = 0.0F;
    } else if (event.type == SDL_MOUSEMOTION && dragged_px_) {
        const Vec2 moved{event.motion.xrel, event.motion.yrel};
        *dragged_px_ += glm::length(moved);
        wishes_.turn_rad += *dragged_px_ > longest_click_px ? drag_rad_per_px * Vec2{-moved.x, moved.y} : Vec2{0.0F};
    } else if (event.type == SDL_MOUSEBUTTONUP && dragged_px_) {
        if (*dragged_px_ <= longest_click_px) {
            const Vec2 place = Vec2{event.button.x, event.button.y} / Vec2{io.DisplaySize.x, io.DisplaySize.y};
            const float energy_kj = event.button.button == SDL_BUTTON_LEFT ? hammer_kj : wrecking_ball_kj;
            wishes_.commands.push_back({Command::Verb::dent, {place, energy_kj}});
        }
        dragged_px_.reset();
    }
}

void Input::take(const SDL_Event& event) {
    switch (event.type) {
    case SDL_QUIT:
        wishes_.commands.push_back({Command::Verb::quit});
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        take_key(event.key);
        break;
    case SDL_DROPFILE:
        wishes_.commands.push_back({Command::Verb::car, {}, event.drop.file});
        SDL_free(event.drop.file);
        break;
    case SDL_DROPTEXT:
        SDL_free(event.drop.file);
        break;
    case SDL_CONTROLLERDEVICEADDED:
        if (SDL_GameController* old = std::exchange(gamepad_, SDL_GameControllerOpen(event.cdevice.which))) {
            SDL_GameControllerClose(old);
        }
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        if (gamepad_ != nullptr && SDL_GameControllerGetAttached(gamepad_) == SDL_FALSE) {
            SDL_GameControllerClose(std::exchange(gamepad_, nullptr));
        }
        break;
    case SDL_CONTROLLERBUTTONDOWN:
        for (const Binding& binding : bindings) {
            if (binding.button == event.cbutton.button) {
                wishes_.commands.push_back({binding.verb, Vec3{binding.number}});
            }
        }
        break;
    default:
        take_mouse(event);
    }
}

Wishes Input::gather(float dt_s) {
    const auto down = held_ | std::exchange(tapped_, {});
    const auto key = [&](SDL_Scancode letter, SDL_Scancode arrow) { return down[letter] || down[arrow] ? 1.0F : 0.0F; };
    const auto axis = [&](SDL_GameControllerAxis which) { return axis_of(gamepad_, which); };
    const float throttle = key(SDL_SCANCODE_W, SDL_SCANCODE_UP) - key(SDL_SCANCODE_S, SDL_SCANCODE_DOWN) +
                           axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT) - axis(SDL_CONTROLLER_AXIS_TRIGGERLEFT);
    // Fine near the middle.
    const float stick = axis(SDL_CONTROLLER_AXIS_LEFTX) * std::sqrt(std::abs(axis(SDL_CONTROLLER_AXIS_LEFTX)));
    const float steering = key(SDL_SCANCODE_D, SDL_SCANCODE_RIGHT) - key(SDL_SCANCODE_A, SDL_SCANCODE_LEFT) + stick;
    wishes_.controls = {
        std::clamp(throttle, -1.0F, 1.0F), std::clamp(steering, -1.0F, 1.0F),
        down[SDL_SCANCODE_SPACE] ||
            (gamepad_ != nullptr && SDL_GameControllerGetButton(gamepad_, SDL_CONTROLLER_BUTTON_A) != 0)};
    wishes_.turn_rad += stick_radps * dt_s * Vec2{-axis(SDL_CONTROLLER_AXIS_RIGHTX), axis(SDL_CONTROLLER_AXIS_RIGHTY)};
    return std::exchange(wishes_, {});
}

} // namespace crushform::sandbox
