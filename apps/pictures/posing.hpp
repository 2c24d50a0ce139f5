#pragma once

#include "pictures/studio.hpp"

namespace crushform::pictures {

Mat4 matrix_of(const Pose& pose);

/// Whether the mesh is of a pane that has shattered and was not laminated.
bool has_fallen_out(const World& world, const Car& car, const MeshRole& role);

/// How each mesh of a car is dented, moved and broken.
std::vector<gl::MeshState> pose_meshes(const World& world, const Car& car);

} // namespace crushform::pictures
