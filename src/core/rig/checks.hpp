#pragma once

#include <crushform/rig.hpp>

namespace crushform::detail {

/// Refuses a definition or a surface that a rig cannot be built from, naming the field.
Status check_rig(const RigDef& def, std::span<const SurfaceMesh> surface);

} // namespace crushform::detail
