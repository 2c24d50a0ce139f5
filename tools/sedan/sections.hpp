#pragma once

#include "assembly.hpp"

/// The sections of the car, which can be added in any order.
namespace sedan {

/// The skin: panels, bumpers, glass and lights.
void add_panels(Assembly& assembly);

/// What backs the skin: door trim, jambs, headliner, the undersides of the lids, and the wheel wells.
void add_linings(Assembly& assembly);

/// Mirrors, handles, plates and exhausts.
void add_fittings(Assembly& assembly);

void add_wheels(Assembly& assembly);
void add_cabin(Assembly& assembly);

/// The engine bay and the trunk well.
void add_bays(Assembly& assembly);

} // namespace sedan
