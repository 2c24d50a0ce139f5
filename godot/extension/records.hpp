#pragma once

#include "convert.hpp"

#include <crushform/rigging.hpp>
#include <crushform/world.hpp>

/// The dictionaries that several groups of methods share, and the sizes of the enums that scripts give.
namespace crushform::godot {

template <>
inline constexpr int enum_size<Zone> = zone_count;
template <>
inline constexpr int enum_size<DirtChannel> = dirt_channel_count;
template <>
inline constexpr int enum_size<Axis> = static_cast<int>(Axis::minus_z) + 1;
template <>
inline constexpr int enum_size<PartKind> = static_cast<int>(PartKind::other) + 1;
template <>
inline constexpr int enum_size<PaneKind> = static_cast<int>(PaneKind::roof) + 1;
template <>
inline constexpr int enum_size<LightKind> = static_cast<int>(LightKind::other) + 1;
template <>
inline constexpr int enum_size<ColliderKind> = static_cast<int>(ColliderKind::capsule) + 1;

inline void fields(Fields& each, Striker& it) {
    each("axis", it.axis)("half_length_m", it.half_length_m)("half_width_m", it.half_width_m)("radius_m", it.radius_m);
}

inline void fields(Fields& each, Impact& it) {
    each("point", it.point)("direction", it.direction)("energy_j", it.energy_j)("striker", it.striker);
}

inline void fields(Fields& each, DirtAmounts& it) {
    each("dust", it.dust)("mud", it.mud)("snow", it.snow)("wet", it.wet);
}

} // namespace crushform::godot
