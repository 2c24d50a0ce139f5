#include "cli/inputs.hpp"
#include "cli/terminal.hpp"

#include <crushform/assets.hpp>
#include <crushform/rig_file.hpp>

#include <span>

namespace crushform::cli {

Status run_rig(const RigOptions& options) {
    if (const auto settings = load_settings(options.settings); !settings) {
        return settings.error();
    }
    // Only a .toml file is read back as a rig, and the rule keeps a slip from overwriting the model.
    if (!options.output.empty() && options.output.extension() != ".toml") {
        return Error{options.output.string() + ": a rig file's name must end in .toml"};
    }
    auto vehicle = load_car(options.car);
    // A cooked rig keeps no record of the guesses behind it. Any correction has its model rigged anew.
    if (vehicle && !vehicle->reading.length_m) {
        CarSource prepared = options.car;
        prepared.forward = "+z";
        vehicle = load_car(prepared);
    }
    if (!vehicle) {
        return vehicle.error();
    }
    const auto text = rig_file_text(*vehicle, *car_path(options.car), options.output);
    if (!text) {
        return text.error();
    }
    if (options.output.empty()) {
        print_document(*text);
        return {};
    }
    if (Status status = write_file(options.output, std::as_bytes(std::span{*text})); !status) {
        return status;
    }
    print_line("Wrote " + options.output.string() + ". Edit it, and give it to any command in place of the model.");
    return {};
}

} // namespace crushform::cli
