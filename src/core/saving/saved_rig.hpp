#pragma once

#include <crushform/rig.hpp>

#include "core/saving/container.hpp"

/// The chunks of a damage file that say which vehicle it is of. Corners are i32 in 1/1024 m, the least first.
///
///     "LATT"  three u16 counts of nodes (across, up, along), the lattice's corners, and the rig's name
///     "BODY"  the surface's corners, and the rig's id. A file may lack it
namespace crushform::detail {

/// Takes places on a body as it was saved to the same places on it now.
struct Stretch {
    [[nodiscard]] Vec3 apply(const Vec3& saved) const { return saved * scale + shift; }
    [[nodiscard]] Vec3 undo(const Vec3& own) const { return (own - shift) / scale; }

    Vec3 scale{1.0F};
    Vec3 shift{0.0F};
};

struct SavedRig {
    [[nodiscard]] bool has_lattice_of(const Rig& rig) const;
    /// Refuses another vehicle, and names both.
    [[nodiscard]] Status check_is(const Rig& rig) const;
    [[nodiscard]] Stretch stretch_to(const Rig& rig) const;

    LatticeDef lattice;
    std::string name;
    std::optional<Bounds> surface;
    std::string id;
};

Bytes write_saved_lattice(const Rig& rig);
Bytes write_saved_body(const Rig& rig);
/// None if the chunks are not valid.
std::optional<SavedRig> read_saved_rig(std::span<const Chunk> chunks);

} // namespace crushform::detail
