#pragma once

#include "core/dents/press.hpp"
#include "core/saving/container.hpp"

/// A damage file is a container tagged "CFDM", with these chunks:
///
///     "LATT"  the lattice it was saved from: three u16 counts (across, up, along), six i32 for its least and
///             greatest corners in 1/1024 m, then the rig's name to the chunk's end
///     "DENT"  the compressed displacements; absent if there are none
namespace crushform::detail {

/// A null lattice stands for an undamaged one.
Bytes write_damage(const Rig& rig, const Lattice* lattice);

/// Fills `lattice`, which is undamaged and of the rig's grid. Damage from a slightly different lattice of a rig with
/// the same name, such as an earlier export of the model, is resampled.
Status read_damage(std::span<const std::byte> bytes, const Rig& rig, Press& press, Lattice& lattice);

} // namespace crushform::detail
