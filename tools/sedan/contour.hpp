#pragma once

#include "surface.hpp"

namespace sedan {

/// Even triangles over a solid's surface, by surface nets. Cells are centered on `bounds.min`, so the half of a
/// symmetric solid ends exactly at x = 0. Normals are left unset.
Surface contour(const Field& solid, const crushform::Bounds& bounds, const Vec3& cell);

} // namespace sedan
