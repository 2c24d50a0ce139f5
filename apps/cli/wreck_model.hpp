#pragma once

#include <crushform/rigging.hpp>
#include <crushform/world.hpp>

namespace crushform::cli {

/// The vehicle's model with a body's dents, and with its wheels on their bent mounts.
Model wreck_model(const Vehicle& vehicle, const World& world, BodyId body);

/// The farthest that dents have moved any vertex of the body.
float deepest_crush_m(const Vehicle& vehicle, const World& world, BodyId body);

} // namespace crushform::cli
