#pragma once

#include "core/colliders/rest_shape.hpp"

namespace crushform::detail {

/// The fragments that cuts have left of one rig's colliders, so that its bodies can share them.
using KnownSolids = std::vector<std::weak_ptr<const Solid>>;

/// A body's colliders with the places of its torn parts cut out, in the little room that it is kept in between builds.
struct RecessedShape {
    /// Cuts as far as that leaves at most `most_solids`. A fragment that is known is not sampled again.
    RecessedShape(const RestShape& whole, std::span<const int> torn_parts, int most_solids, const KnownSolids& known);

    [[nodiscard]] RestShape unfold(const RestShape& whole) const { return {whole.rig, solids, exposure}; }
    /// Takes the known solids in place of its own equal ones, and returns the list with the rest of its own added.
    KnownSolids share(const KnownSolids& known);

    Solids solids;
    std::vector<bool> exposure;
};

} // namespace crushform::detail
