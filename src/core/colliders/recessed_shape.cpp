#include "core/colliders/recessed_shape.hpp"

#include "core/colliders/recess.hpp"

namespace crushform::detail {
namespace {

std::shared_ptr<const Solid> find_solid(const KnownSolids& known, const Piece& piece) {
    for (const auto& each : known) {
        if (auto solid = each.lock(); solid && solid->piece.key == piece.key && solid->piece.source == piece.source &&
                                      std::ranges::equal(solid->piece.indices, piece.indices)) {
            return solid;
        }
    }
    return nullptr;
}

} // namespace

RecessedShape::RecessedShape(const RestShape& whole, std::span<const int> torn_parts, int most_solids,
                             const KnownSolids& known) {
    std::vector<Hull> hulls;
    std::ranges::transform(whole.solids, std::back_inserter(hulls), &Solid::hull);
    Recesses recesses{hulls};
    for (const int part : torn_parts) {
        recesses.cut(whole.rig->def().parts[part], most_solids);
    }
    solids.reserve(recesses.fragments().size());
    for (const Fragment& fragment : recesses.fragments()) {
        const Piece piece{ColliderKind::hull, fragment.source, fragment.hull.points, fragment.hull.indices};
        auto solid = fragment.is_whole ? whole.solids[fragment.source] : find_solid(known, piece);
        solids.push_back(solid ? std::move(solid) : std::make_shared<const Solid>(piece, fragment.hull, whole.grid()));
    }
    exposure = find_exposure(solids);
}

KnownSolids RecessedShape::share(const KnownSolids& known) {
    KnownSolids all;
    std::ranges::copy_if(known, std::back_inserter(all), [](const auto& solid) { return !solid.expired(); });
    for (std::shared_ptr<const Solid>& solid : solids) {
        if (auto same = find_solid(all, solid->piece)) {
            solid = std::move(same);
        } else {
            all.push_back(solid);
        }
    }
    return all;
}

} // namespace crushform::detail
