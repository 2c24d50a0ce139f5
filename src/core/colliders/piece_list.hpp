#pragma once

#include <crushform/collider.hpp>

#include "core/colliders/hull.hpp"

#include <memory>

namespace crushform::detail {

/// The pieces of one collider, with what their spans point into.
class PieceList {
public:
    /// For a sphere or capsule, `hull` has only points.
    void add(ColliderKind kind, int source, std::shared_ptr<const Hull> hull, float radius_m = 0.0F);

    [[nodiscard]] std::span<const ColliderPiece> pieces() const { return pieces_; }
    [[nodiscard]] const std::shared_ptr<const Hull>& hull(std::size_t piece) const { return hulls_[piece]; }

private:
    std::vector<ColliderPiece> pieces_;
    std::vector<std::shared_ptr<const Hull>> hulls_;
};

} // namespace crushform::detail
