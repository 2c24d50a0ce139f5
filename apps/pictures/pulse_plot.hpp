#pragma once

#include "pictures/font.hpp"
#include "pictures/sheet.hpp"

namespace crushform::pictures {

/// Samples that are not finite are left out.
void paint_pulse(Canvas& canvas, const Font& font, const Rect& rect, const Pulse& pulse);

} // namespace crushform::pictures
