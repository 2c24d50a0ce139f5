#pragma once

#include "core/kernel/blow.hpp"
#include "core/rig/tables.hpp"
#include "core/stream/change.hpp"

/// The numbers that decide a dent's shape.
namespace crushform::detail {

inline constexpr float no_limit_m = 100.0F;

Blow make_blow(const Hit& hit, Zone zone, const RigTables& rig, const Profile& profile);

Field make_field(const Blow& blow, float travel_m);

/// The deepest that the profile and the lattice let a zone be crushed.
float deepest_crush_m(const RigTables& rig, const Profile& profile, Zone zone);

} // namespace crushform::detail
