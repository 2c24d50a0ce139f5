#pragma once

#include <crushform/rigging.hpp>

#include <cstddef>
#include <span>
#include <vector>

/// A cooked rig is a rig and its prepared model as bytes, which load without an importer or the rigger. All of this is
/// in crushform::core, and may be called from any thread.
namespace crushform {

/// With no meshes, the bytes hold the rig alone. Refused if the model is not as `Vehicle` describes it.
Result<std::vector<std::byte>> cook(const Vehicle& vehicle);
/// The rig alone, as a server needs it.
std::vector<std::byte> cook(const Rig& rig);

/// Whether the bytes start as a cooked rig does. Four are enough.
bool is_cooked(std::span<const std::byte> bytes);

/// A rig that takes the same damage, bit for bit, as the one that was cooked. The model, if any, is not unpacked.
Result<std::shared_ptr<const Rig>> read_cooked_rig(std::span<const std::byte> bytes);
/// The rig with its model, which has no meshes if none were cooked. Of `Vehicle::reading`, only the axes are kept.
Result<Vehicle> read_cooked_vehicle(std::span<const std::byte> bytes);

} // namespace crushform
