#include <crushform/rig_file.hpp>

namespace crushform {

[[gnu::weak]] Result<Vehicle> load_vehicle(const std::filesystem::path&, const RigOverrides&) {
    return Error{"rigging is not built yet"};
}

[[gnu::weak]] Result<std::string> rig_file_text(const Vehicle&, const std::filesystem::path&,
                                                const std::filesystem::path&) {
    return Error{"rig files are not built yet"};
}

} // namespace crushform
