#pragma once

#include "gl/passes/shadows.hpp"

namespace crushform::gl {

/// Draws one view of a scene: in linear light at a multiple of its size, and then reduced for display.
class ViewPass {
public:
    Status draw(const View& view, std::span<const PlacedMesh> meshes, const Shadows& shadows, Programs& programs,
                GLuint framebuffer);

private:
    /// In display colors from the start, and then copied.
    void draw_outdoors(const View& view, std::span<const PlacedMesh> meshes, const Shadows& shadows, Programs& programs,
                       GLuint framebuffer);

    Target samples_;
    Target picture_;
    Target smooth_picture_;
    /// Keeps the ground sharp at a slant.
    Object slanted_sampler_;
};

/// Whether the size is one that the driver can draw, and the camera has a direction.
Status check_view(const View& view);

} // namespace crushform::gl
