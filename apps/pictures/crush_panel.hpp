#pragma once

#include "pictures/font.hpp"
#include "pictures/framing.hpp"

namespace crushform::pictures {

/// Paints the car from above and from its more damaged side, colored by displacement, over its undamaged outline
/// and above a legend. It leaves the studio arranged with the car alone.
Status paint_crush_panel(Canvas& canvas, const Font& font, const Rect& rect, Studio& studio, const Car& car,
                         const Survey& survey);

} // namespace crushform::pictures
