#pragma once

#include <crushform/math.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

namespace crushform::detail {

/// Positions and sizes that the kernel reads, from a rig or from a hit, are whole multiples of this.
inline constexpr float position_unit_m = 1.0F / 1024.0F;

inline bool is_finite(const Vec3& vector) {
    return std::isfinite(vector.x) && std::isfinite(vector.y) && std::isfinite(vector.z);
}

/// Clamps, and gives `low` for a NaN.
inline float clamp_or_low(float value, float low, float high) {
    return value > low ? std::min(value, high) : low;
}

/// The nearest whole number of units that the type can hold.
template <typename Integer>
Integer quantize(float value, float unit) {
    using Limits = std::numeric_limits<Integer>;
    const double units = static_cast<double>(value) / unit;
    const double inside = units > Limits::min() ? std::min<double>(units, Limits::max()) : Limits::min();
    return static_cast<Integer>(static_cast<std::int64_t>(inside + (inside < 0 ? -0.5 : 0.5)));
}

inline float snap(float value, float unit = position_unit_m) {
    return static_cast<float>(quantize<std::int32_t>(value, unit)) * unit;
}

inline Vec3 snap(const Vec3& point) {
    return {snap(point.x), snap(point.y), snap(point.z)};
}

} // namespace crushform::detail
