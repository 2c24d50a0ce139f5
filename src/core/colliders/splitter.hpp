#pragma once

#include <crushform/settings.hpp>

#include "core/colliders/rest_shape.hpp"

namespace crushform::detail {

/// Turns one body's dented colliders into convex pieces.
class Splitter {
public:
    explicit Splitter(const RestShape& shape) : shape_(shape) {}

    PieceList split(const Lattice& lattice, const CollisionSettings& settings);

private:
    const RestShape& shape_;
    HullBuilder builder_;
};

} // namespace crushform::detail
