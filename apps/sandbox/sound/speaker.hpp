#pragma once

#include "sandbox/game.hpp"
#include "sandbox/sound/synthesizer.hpp"

namespace crushform::sandbox {

/// Plays the game on the default audio device. Where there is none, it does nothing.
class Speaker {
public:
    Speaker();
    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;
    ~Speaker();

    [[nodiscard]] bool has_device() const { return device_ != 0; }
    /// From 0 to 1.
    [[nodiscard]] float volume() const { return volume_; }
    void set_volume(float volume);

    /// Call it after each step.
    void hear_step(Game& game);

private:
    Synthesizer synthesizer_;
    bool has_subsystem_ = false;
    std::uint32_t device_ = 0;
    float volume_ = 0.7F;
};

} // namespace crushform::sandbox
