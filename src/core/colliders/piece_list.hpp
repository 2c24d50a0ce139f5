#pragma once

#include <crushform/collider.hpp>

#include <memory>

namespace crushform::detail {

/// One piece, with what its spans point into. Copies share that.
struct Piece : ColliderPiece {
    Piece() = default;
    Piece(ColliderKind piece_kind, int piece_source, std::span<const Vec3> corners,
          std::span<const std::uint8_t> triangles, float piece_radius_m = 0.0F);

    /// The points, and then the bytes of the indices.
    std::shared_ptr<const Vec3[]> block; // NOLINT(*-avoid-c-arrays): one allocation holds the count of owners too
};

/// The pieces of one collider, side by side.
class PieceList {
public:
    void reserve(std::size_t count);
    void add(const Piece& piece);

    [[nodiscard]] std::span<const ColliderPiece> pieces() const { return pieces_; }
    [[nodiscard]] Piece at(std::size_t index) const;

private:
    std::vector<ColliderPiece> pieces_;
    std::vector<decltype(Piece::block)> blocks_;
};

} // namespace crushform::detail
