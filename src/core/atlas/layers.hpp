#pragma once

#include <crushform/atlas.hpp>

#include "core/dirt/dirt.hpp"
#include "core/lattice/lattice.hpp"
#include "core/scratches/scratches.hpp"

namespace crushform::detail {

/// A bit for each AtlasLayer.
using LayerSet = unsigned;

constexpr LayerSet bit_of(AtlasLayer layer) {
    return 1U << static_cast<unsigned>(layer);
}

/// All that a body, or a part that has fallen off one, has for each node: one entry of the world's pool. A part
/// keeps only the window of the grid that it lies in.
struct Layers {
    explicit Layers(std::pmr::memory_resource* memory) : dents(memory), scratches(memory), dirt(memory) {}

    /// Becomes undamaged and clean, and keeps its memory.
    void reset(const Grid& grid);
    void copy_from(const Layers& other);
    /// From a whole grid to a window of it, or back.
    void copy_onto(const Grid& grid, const Layers& other);
    /// Makes room for any grid that fits a slot.
    void reserve(const AtlasSettings& atlas, const DirtSettings& dirt_settings);

    [[nodiscard]] bool is_blank() const { return !is_dented && scratches.empty() && dirt.empty(); }
    /// Null if it has none.
    [[nodiscard]] const Lattice* lattice() const { return is_dented ? &dents : nullptr; }
    [[nodiscard]] LayerSet shown(const Culled& culled, const DirtSettings& settings) const;

    Lattice dents;
    bool is_dented = false;
    /// Holds every node that is not at rest.
    NodeRange dented;
    Scratches scratches;
    Dirt dirt;
};

} // namespace crushform::detail
