#pragma once

#include "assembly.hpp"

/// The sections of the car, which can be added in any order.
namespace sedan {

/// The skin: panels, bumpers, glass and lights.
void add_panels(Assembly& assembly);

/// What backs the skin: door trim, jambs, pillars, headliner and the undersides of the lids.
void add_linings(Assembly& assembly);

/// What is fixed to the skin: mirrors, handles, grille bars, plates, wipers and tailpipes.
void add_fittings(Assembly& assembly);

/// The floor, wheel wells, exhaust and suspension.
void add_chassis(Assembly& assembly);

void add_wheels(Assembly& assembly);
void add_cabin(Assembly& assembly);

/// The engine bay and the trunk well.
void add_bays(Assembly& assembly);

} // namespace sedan
