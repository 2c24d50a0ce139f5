#pragma once

#include "gl/passes/shadows.hpp"

namespace crushform::gl {

/// Draws one view of a scene: in linear light at a multiple of its size, and then reduced for display.
class ViewPass {
public:
    Status draw(const View& view, std::span<const PlacedMesh> meshes, const Shadows& shadows, Programs& programs,
                GLuint framebuffer);

private:
    Target samples_;
};

/// Whether the size is one that the driver can draw, and the camera has a direction.
Status check_view(const View& view);

} // namespace crushform::gl
