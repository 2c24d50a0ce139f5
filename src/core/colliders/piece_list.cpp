#include "core/colliders/piece_list.hpp"

#include "core/math/hash.hpp"

#include <algorithm>
#include <bit>

namespace crushform::detail {

Piece::Piece(ColliderKind piece_kind, int piece_source, std::span<const Vec3> corners,
             std::span<const std::uint8_t> triangles, float piece_radius_m)
    : ColliderPiece{.kind = piece_kind, .source = piece_source, .radius_m = piece_radius_m} {
    const auto pair = [](float low, float high) {
        return std::bit_cast<std::uint32_t>(low) | std::uint64_t{std::bit_cast<std::uint32_t>(high)} << 32U;
    };
    Hash hash;
    for (const Vec3& point : corners) {
        hash.add(pair(point.x, point.y));
        hash.add(pair(point.z, radius_m));
    }
    key = hash.value();
    const std::size_t size = corners.size() + (triangles.size() + sizeof(Vec3) - 1) / sizeof(Vec3);
    auto own = std::make_shared<Vec3[]>(size); // NOLINT(*-avoid-c-arrays)
    auto* bytes = reinterpret_cast<std::uint8_t*>(std::ranges::copy(corners, own.get()).out);
    std::ranges::copy(triangles, bytes);
    points = {own.get(), corners.size()};
    indices = {bytes, triangles.size()};
    block = std::move(own);
}

void PieceList::reserve(std::size_t count) {
    pieces_.reserve(count);
    blocks_.reserve(count);
}

void PieceList::add(const Piece& piece) {
    pieces_.push_back(static_cast<const ColliderPiece&>(piece));
    blocks_.push_back(piece.block);
}

Piece PieceList::at(std::size_t index) const {
    Piece piece;
    static_cast<ColliderPiece&>(piece) = pieces_[index];
    piece.block = blocks_[index];
    return piece;
}

} // namespace crushform::detail
