#pragma once

#include "core/lattice/lattice.hpp"
#include "core/rig/tables.hpp"

/// What a game reads from a dented lattice.
namespace crushform::detail {

ZoneDamage read_zone(const RigTables& rig, const Profile& profile, const Lattice& lattice, Zone zone);

Bounds read_bounds(const RigTables& rig, const Lattice& lattice);

/// `follow` is how much of the lattice's movement reaches the mount, from 0 to 1.
Pose read_wheel_mount(const WheelDef& wheel, const Lattice& lattice, float follow);

Vec3 deform_normal(const Lattice& lattice, const Vec3& rest, const Vec3& normal);

} // namespace crushform::detail
