#include "core/colliders/piece_list.hpp"

#include "core/math/hash.hpp"

#include <bit>

namespace crushform::detail {

void PieceList::add(ColliderKind kind, int source, std::shared_ptr<const Hull> hull, float radius_m) {
    const auto pair = [](float low, float high) {
        return std::bit_cast<std::uint32_t>(low) | std::uint64_t{std::bit_cast<std::uint32_t>(high)} << 32U;
    };
    Hash hash;
    for (const Vec3& point : hull->points) {
        hash.add(pair(point.x, point.y));
        hash.add(pair(point.z, radius_m));
    }
    pieces_.push_back({kind, source, hash.value(), hull->points, radius_m, hull->indices});
    hulls_.push_back(std::move(hull));
}

} // namespace crushform::detail
