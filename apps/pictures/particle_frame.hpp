#pragma once

#include "pictures/particles.hpp"
#include "pictures/studio.hpp"

namespace crushform::pictures {

/// In the world, and turned to the camera: one mesh each for what is solid, what is seen through and what glows.
Model particle_model(std::span<const Particle> particles, const gl::Camera& camera, float least_radius_m = 0.0F);

/// `Studio::draw_frame`, with particles that are turned to the frame's camera.
Result<Image> draw_frame(Studio& studio, const Frame& frame, std::span<const Particle> particles);

} // namespace crushform::pictures
