#pragma once

#include "curves.hpp"

#include <crushform/model.hpp>

/// The license plates.
namespace sedan {

constexpr Vec2 plate_size{0.42F, 0.1F};
constexpr float front_plate_y = 0.405F;
constexpr float rear_plate_y = 0.822F;

crushform::Image plate_image();

/// Where a point of either plate lies in the image.
Vec2 plate_uv(const Vec3& point);

} // namespace sedan
