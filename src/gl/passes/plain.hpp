#pragma once

#include "gl/scene/placed_mesh.hpp"

#include <functional>

namespace crushform::gl {

/// Draws the plain meshes that are solid, or those that are seen through, in their order. `use` puts a program to use
/// and gives it the camera and the light.
void draw_plain(std::span<const PlacedMesh> meshes, bool translucent, const DataOffsets& offsets,
                const std::function<Program&(const Variant&)>& use);

} // namespace crushform::gl
