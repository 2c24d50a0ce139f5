#pragma once

#include "core/rig/outline.hpp"

namespace crushform::detail {

/// Where dirt can reach a body, and how much of what each tire throws lands there.
struct Exposure {
    /// A node that the outside of the body is blended from. The rest never get dirty.
    struct Node {
        int index = 0;
        /// A bit for each side that it is on, by `Zone`.
        std::uint8_t sides = 0;

        [[nodiscard]] bool is_on(Zone side) const { return (sides >> static_cast<unsigned>(side) & 1U) != 0; }
    };

    /// What hangs in the air, what falls, and what runs down the sides.
    static constexpr int air_plane = 0;
    static constexpr int sky_plane = 1;
    static constexpr int runoff_plane = 2;
    static constexpr int spray_plane(int wheel, bool in_reverse) { return 3 + 2 * wheel + (in_reverse ? 1 : 0); }

    std::vector<Node> nodes;
    int plane_size = 0;
    /// Planes that are laid out like the lattice's: how much of each source a node takes, out of 255.
    std::vector<std::uint8_t> shares;
};

Exposure measure_exposure(const Grid& grid, const std::array<Outline, zone_count>& outlines, const Bounds& bounds,
                          std::span<const WheelDef> wheels);

/// The mean over a side of what `value_of` gives for each node's index.
template <typename ValueOf>
auto side_mean(const Outline& outline, ValueOf value_of) {
    decltype(value_of(0)) sum{};
    int count = 0;
    for (int sample = 0; sample < outline.count(); ++sample) {
        if (outline.has(sample)) {
            const int node = outline.node[sample];
            sum += glm::mix(value_of(node), value_of(node + outline.node_step), outline.blend[sample]);
            ++count;
        }
    }
    return sum / static_cast<float>(std::max(count, 1));
}

} // namespace crushform::detail
