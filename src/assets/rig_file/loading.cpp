#include <crushform/rig_file.hpp>

#include "assets/rig_file/reader.hpp"
#include "assets/text.hpp"
#include "rigging/rigger.hpp"

#include <crushform/assets.hpp>

namespace crushform {
namespace {

void lay_over(RigOverrides& base, const RigOverrides& top) {
    const auto replace = [&](auto... fields) { ((base.*fields = top.*fields ? top.*fields : base.*fields), ...); };
    const auto append = [&](auto... lists) {
        ((base.*lists).insert((base.*lists).end(), (top.*lists).begin(), (top.*lists).end()), ...);
    };
    using O = RigOverrides;
    replace(&O::forward, &O::up, &O::yaw_rad, &O::length_m, &O::mass_kg, &O::center_of_mass, &O::profile,
            &O::lattice_along, &O::lattice_up, &O::lattice_across, &O::lattice_min, &O::lattice_max,
            &O::front_crumple_m, &O::rear_crumple_m, &O::max_edge_m, &O::id);
    append(&O::ignore, &O::body, &O::collider_nodes, &O::inside, &O::outside, &O::wheels, &O::parts, &O::panes,
           &O::lights, &O::colliders);
}

} // namespace

Result<Vehicle> load_vehicle(const std::filesystem::path& model_or_rig_file, const RigOverrides& on_top) {
    rig_file::RigFile file{.model = model_or_rig_file};
    file.origins.elsewhere = assets::printable(assets::path_text(model_or_rig_file));
    const bool has_rig_file = rig_file::is_rig_file(model_or_rig_file);
    if (has_rig_file) {
        auto read = rig_file::read_rig_file(model_or_rig_file);
        if (!read) {
            return read.error();
        }
        file = std::move(*read);
    }
    lay_over(file.overrides, on_top);

    auto imported = import_model(file.model);
    if (!imported) {
        return has_rig_file ? file.origins.error("model", imported.error().message) : imported.error();
    }
    auto vehicle = rigging::rig_model(std::move(imported->model), file.overrides, file.origins);
    if (vehicle) {
        vehicle->warnings.insert(vehicle->warnings.begin(), imported->warnings.begin(), imported->warnings.end());
    }
    return vehicle;
}

} // namespace crushform
