#pragma once

#include "pictures/studio.hpp"

namespace crushform::pictures {

/// A convex shape in body space: the hull of these points.
using ConvexPiece = std::vector<Vec3>;

/// The flat-shaded convex hull of some points. It has no triangles if they all lie in one plane.
Mesh hull_mesh(std::span<const Vec3> points);

/// A prop that reaches from -1 to 1 along each axis.
Model prop_model(PropShape shape, const Vec4& color);

/// One mesh for each piece, each in a color of its own.
Model pieces_model(std::span<const ConvexPiece> pieces, float opacity);

/// Round colliders are given as points on their surface.
ConvexPiece collider_piece(const ColliderDef& collider);
ConvexPiece collider_piece(const ColliderPiece& piece);

} // namespace crushform::pictures
