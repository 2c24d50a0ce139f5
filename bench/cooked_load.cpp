#include "bench/cooked_load.hpp"

#include <crushform/assets.hpp>
#include <crushform/cooked.hpp>
#include <crushform/network.hpp>
#include <crushform/rig_file.hpp>

#include <random>

namespace crushform::bench {

Result<Timing> cooked_load(const Subject& subject) {
    if (const auto source = read_file(subject.path); source && is_cooked(*source)) {
        return Timing::skip("the car is cooked already");
    }
    const auto bytes = cook(subject.vehicle);
    if (!bytes) {
        return bytes.error();
    }
    std::error_code ignored;
    const std::filesystem::path file = std::filesystem::temp_directory_path(ignored) /
                                       ("crushform-" + std::to_string(std::random_device{}()) + ".cfr");
    if (const Status written = write_file(file, *bytes); !written) {
        return Timing::skip(written.error().message);
    }

    Result<Vehicle> loaded = Error{};
    const auto contender = [&](const std::function<Result<Vehicle>()>& load) {
        return Contender{[&](std::size_t) { loaded = Error{}; }, [&loaded, load](std::size_t) { loaded = load(); },
                         [&](std::size_t) -> Status {
                             if (!loaded) {
                                 return loaded.error();
                             }
                             const bool is_same =
                                 fingerprint(*loaded->rig, {}) == fingerprint(*subject.vehicle.rig, {}) &&
                                 loaded->model.meshes.size() == subject.vehicle.model.meshes.size();
                             return is_same ? Status{} : Error{"the vehicle that was loaded is not the same"};
                         }};
    };
    auto timing = compare(contender([&] { return load_vehicle(file); }), contender(subject.load), 1, 3);
    std::filesystem::remove(file, ignored);
    if (timing) {
        timing->note = "the cooked file is " + std::to_string(bytes->size() / 1000) + " kB";
    }
    return timing;
}

} // namespace crushform::bench
