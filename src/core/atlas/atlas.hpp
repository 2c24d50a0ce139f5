#pragma once

#include "core/atlas/layers.hpp"
#include "core/atlas/layout.hpp"
#include "core/kernel/kernel.hpp"

namespace crushform::detail {

inline void note_once(BodyId body, std::pmr::vector<BodyId>& bodies) {
    if (std::ranges::find(bodies, body) == bodies.end()) {
        bodies.push_back(body);
    }
}

/// Gives slots by priority to the bodies that have something to show, and packs what has changed in them. A body is
/// known by its storage: its place in the world's pool.
class Atlas {
public:
    /// Lists the bodies that gain or lose a slot, or a layer of one.
    using SlotEvents = std::pmr::vector<BodyId>;

    Atlas(const AtlasSettings& settings, std::pmr::memory_resource* memory);

    void reserve(int bodies, const DirtSettings& dirt);
    void set_settings(const AtlasSettings& settings, SlotEvents& events);

    /// For each that the pool gains.
    void add_storage() { entries_.emplace_back(); }
    /// Says what a body has to show. With no layers it gives up its slot.
    void show(int storage, LayerSet layers, BodyId body, int priority, const Grid& grid, SlotEvents& events);
    void remove(int storage, SlotEvents& events);
    [[nodiscard]] int slot_of(int storage) const { return entries_[storage].slot; }
    [[nodiscard]] LayerSet layers_of(int storage) const { return entries_[storage].layers; }

    void mark_changed(int storage, LayerSet layers, const NodeRange& nodes);
    void mark_all_changed();
    std::span<const AtlasPatch> take_patches(const Kernel& kernel, std::span<const Layers> pool);

private:
    struct Entry {
        /// None while the storage is free.
        LayerSet layers = 0;
        BodyId body;
        const Grid* grid = nullptr;
        int priority = 0;
        int slot = no_slot;
        bool is_listed = false;
        std::array<NodeRange, atlas_layer_count> changed;
    };

    void give_slot(int storage, int slot, SlotEvents& events);
    int take_slot(Entry& entry, SlotEvents& events);
    /// Hands out slots until no body without one outranks a body with one.
    void settle(SlotEvents& events);
    template <typename Visit>
    void for_each_change(Visit visit);

    AtlasSettings settings_;
    std::pmr::vector<Entry> entries_;
    /// Slots from this one on have never been used.
    int fresh_slot_ = 0;
    std::pmr::vector<int> free_slots_;
    /// The entries with changes.
    std::pmr::vector<int> changed_;
    std::pmr::vector<AtlasPatch> patches_;
    std::pmr::vector<std::uint32_t> texels_;
    /// A fallen part's window, spread over the grid that its slot stands for.
    Layers whole_;
};

} // namespace crushform::detail
