#pragma once

#include "rigging/wording.hpp"

#include <crushform/rigging.hpp>

namespace crushform::rigging {

/// Refuses values that are out of range whatever the model is. The error names the key.
Status check_overrides(const RigOverrides& overrides);

/// `rig_model`, with errors that say where the override at fault was written.
Result<Vehicle> rig_model(Model model, const RigOverrides& overrides, const Origins& origins);

} // namespace crushform::rigging
