#include "sandbox/sound/speaker.hpp"

#include "sandbox/sound/hearing.hpp"

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>
#include <SDL.h>

namespace crushform::sandbox {

Speaker::Speaker() : has_subsystem_(SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
    set_volume(volume_);
    SDL_AudioSpec wanted{.freq = sample_rate, .format = AUDIO_F32SYS, .channels = 2, .samples = 1024};
    wanted.userdata = &synthesizer_;
    wanted.callback = [](void* synthesizer, Uint8* stream, int bytes) {
        static_cast<Synthesizer*>(synthesizer)->render({reinterpret_cast<float*>(stream), bytes / sizeof(float)});
    };
    // SDL converts to whatever the device takes.
    device_ = has_subsystem_ ? SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0) : 0;
    if (has_device()) {
        SDL_PauseAudioDevice(device_, 0);
    }
}

Speaker::~Speaker() {
    if (has_device()) {
        SDL_CloseAudioDevice(device_);
    }
    if (has_subsystem_) {
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
}

void Speaker::set_volume(float volume) {
    volume_ = volume;
    synthesizer_.set_volume(volume);
}

void Speaker::hear_step(Game& game) {
    if (!has_device()) {
        return;
    }
    std::vector<HeardCar> cars;
    for (const ShownCar& shown : game.cars()) {
        const auto& controller =
            *static_cast<const JPH::WheeledVehicleController*>(shown.car->vehicle().GetController());
        const float throttle = std::abs(controller.GetForwardInput());
        const bool is_running = shown.body == game.player().body || throttle > 0.0F;
        cars.push_back({shown.body, shown.pose, is_running ? controller.GetEngine().GetCurrentRPM() : 0.0F, throttle});
    }
    const gl::Camera& camera = game.camera();
    const Listener listener{.position = camera.position,
                            .right = glm::normalize(glm::cross(camera.target - camera.position, camera.up)),
                            .time_scale = game.time_scale()};
    for (const Cue& cue : hear(game.world(), cars, listener)) {
        synthesizer_.play(cue);
    }
}

} // namespace crushform::sandbox
