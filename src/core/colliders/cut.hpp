#pragma once

#include "core/colliders/dented_shape.hpp"

#include <optional>

namespace crushform::detail {

/// The samples of one collider that lie between some planes of the lattice.
struct Block {
    std::vector<int> samples;
    Places places;
    Bounds rest_bounds;

    void add(int index, const Sample& sample) {
        samples.push_back(index);
        places.include(sample.place);
        rest_bounds.include(sample.rest);
    }
};

/// Where a hull stands highest over the dented surface.
struct Excess {
    float depth_m = 0.0F;
    /// -1 if the hull covers none.
    int sample = -1;
    /// Of the dented surface there.
    Vec3 normal{0.0F};
};

/// A plane of the lattice.
struct Cut {
    int axis = 0;
    int place = 0;

    bool operator==(const Cut&) const = default;
};

/// Looks outward from each of the exposed `samples` to the hull's surface, taken `inset_m` further in. They may be of
/// any collider: a hull that bridges a buried face can come out through its neighbor.
Excess find_excess(const DentedShape& dented, std::span<const int> samples, const Hull& hull, float inset_m);

/// The plane beside the excess across which the block is most hollow. None if the block lies within one cell.
std::optional<Cut> choose_cut(const DentedShape& dented, const Block& block, const Excess& excess);

} // namespace crushform::detail
