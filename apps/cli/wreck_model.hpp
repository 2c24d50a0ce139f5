#pragma once

#include <crushform/rigging.hpp>
#include <crushform/world.hpp>

namespace crushform::cli {

/// The vehicle's model with unique names and a node for each mesh, so that one can be moved or dropped alone.
Model whole_model(const Vehicle& vehicle);

/// That model with a body's dents and bent wheels. Swinging parts are turned with their nodes, and fallen
/// ones are dropped with theirs. A pane that fell out keeps its node and vertices, and takes an invisible material.
Model wreck_model(const Vehicle& vehicle, const World& world, BodyId body);

/// The farthest that dents have moved any vertex of the body.
float deepest_crush_m(const Vehicle& vehicle, const World& world, BodyId body);

} // namespace crushform::cli
