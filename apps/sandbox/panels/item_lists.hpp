#pragma once

#include <crushform/world.hpp>

namespace crushform::sandbox {

/// A row of buttons for each part, pane, light and tire. Returns the place of the one that the mouse is on, or nothing.
Bounds draw_item_lists(World& world, BodyId body);

} // namespace crushform::sandbox
