#pragma once

#include <crushform/rig.hpp>

/// Each fills in whatever its definition leaves unset, and makes its directions unit vectors. Doing so again changes
/// nothing.
namespace crushform::detail {

void complete_part(PartDef& part, const Bounds& body, float body_mass_kg);
void complete_pane(PaneDef& pane, const Bounds& body);

} // namespace crushform::detail
