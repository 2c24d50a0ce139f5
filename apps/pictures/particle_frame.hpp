#pragma once

#include "pictures/particles.hpp"
#include "pictures/studio.hpp"

namespace crushform::pictures {

/// `Studio::draw_frame`, with particles that are turned to the frame's camera.
Result<Image> draw_frame(Studio& studio, const Frame& frame, std::span<const Particle> particles);

} // namespace crushform::pictures
