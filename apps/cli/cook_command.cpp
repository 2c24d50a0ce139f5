#include "assets/text.hpp"
#include "cli/inputs.hpp"
#include "cli/table.hpp"
#include "cli/terminal.hpp"

#include <crushform/assets.hpp>
#include <crushform/cooked.hpp>

namespace crushform::cli {

Status run_cook(const CookOptions& options) {
    const auto settings = load_settings(options.settings);
    const auto source = car_path(options.car);
    if (!settings || !source) {
        return settings ? source.error() : settings.error();
    }
    const std::filesystem::path output =
        options.output.empty() ? source->filename().replace_extension(".cfr") : options.output;
    // A rig file's model has another name than the rig file, so the ending is what keeps a slip from overwriting it.
    if (output.extension() != ".cfr") {
        return assets::file_error(output, "a cooked rig's name must end in .cfr");
    }
    if (std::error_code unknown; std::filesystem::equivalent(*source, output, unknown)) {
        return assets::file_error(output, "is the car itself; name another file with -o");
    }
    const auto vehicle = load_car(options.car, options.no_model ? Needs::rig : Needs::model);
    if (!vehicle) {
        return vehicle.error();
    }
    const auto bytes = options.no_model ? cook(*vehicle->rig) : cook(*vehicle);
    if (!bytes) {
        return assets::file_error(*source, bytes.error().message);
    }
    if (Status status = write_file(output, *bytes); !status) {
        return status;
    }
    print_line("Wrote " + output.string() + " (" + fixed(static_cast<double>(bytes->size()) / 1000, 0) + " kB).");
    return {};
}

} // namespace crushform::cli
