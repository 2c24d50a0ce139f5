#pragma once

#include <crushform/rig.hpp>

namespace crushform::detail {

/// A hit's point reaches 32 m from the origin.
inline constexpr float farthest_m = 30.0F;

/// Refuses a definition or a surface that a rig cannot be built from, naming the field.
Status check_rig(const RigDef& def, std::span<const SurfaceMesh> surface);

} // namespace crushform::detail
