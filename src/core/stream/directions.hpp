#pragma once

#include <crushform/math.hpp>

#include <array>
#include <cstdint>

/// Fractions and directions as small integers.
namespace crushform::detail {

/// For values from -1 to 1, with both ends and zero exact.
inline constexpr float fraction_unit = 1.0F / 16384.0F;
float to_fraction(std::int16_t units);

/// A point of an unfolded octahedron, as two fractions.
using Pair = std::array<std::int16_t, 2>;
Pair encode_direction(const Vec3& any_length);
Vec3 decode_direction(const Pair& units);

/// A line across a unit direction.
std::int16_t encode_axis(const Vec3& axis, const Vec3& direction);
Vec3 decode_axis(std::int16_t units, const Vec3& direction);

} // namespace crushform::detail
