#pragma once

#include "scenes/net/game.hpp"

#include <crushform/model.hpp>

namespace crushform::sandbox {

/// The ground, what is fixed to it, and the country around. An arena is drawn from the stage's obstacles.
Result<Model> scenery_model(scenes::net::Venue venue, const scenes::Stage& stage);

/// A soft shadow for the ground under a car.
Model blot_model(const Bounds& car);

} // namespace crushform::sandbox
