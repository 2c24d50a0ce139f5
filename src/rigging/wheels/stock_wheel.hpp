#pragma once

#include <crushform/model.hpp>
#include <crushform/rig.hpp>

#include <array>

namespace crushform::rigging {

/// The rim's radius as a share of the wheel's.
inline constexpr float stock_rim = 0.69F;

/// Rubber, alloy and brake steel.
std::array<Material, 3> stock_wheel_materials();

/// A tire on a ten-spoke rim, facing away from x = 0: one mesh for each of the materials, which it does not name.
std::array<Mesh, 3> stock_wheel(const WheelDef& wheel);

} // namespace crushform::rigging
