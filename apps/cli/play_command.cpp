#include "cli/inputs.hpp"
#include "sandbox/play.hpp"

namespace crushform::cli {

Status run_play(const PlayOptions& options) {
    const auto settings = load_settings(options.settings);
    if (!settings) {
        return settings.error();
    }
    auto vehicle = load_car(options.car);
    if (!vehicle) {
        return vehicle.error();
    }
    return sandbox::play(*std::move(vehicle), *settings,
                         {.sources = {*car_path(options.car), *read_overrides(options.car), options.settings.file,
                                      options.settings.device_profile},
                          .width = options.width,
                          .height = options.height});
}

} // namespace crushform::cli
