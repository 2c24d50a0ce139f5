#pragma once

#include "core/atlas/layout.hpp"
#include "core/kernel/kernel.hpp"

namespace crushform::detail {

/// Gives slots to dented bodies by priority, and packs what has changed in them. A body is known by its storage: its
/// lattice's place in the world's pool.
class Atlas {
public:
    /// Lists the bodies that gain or lose a slot.
    using SlotEvents = std::pmr::vector<BodyId>;

    Atlas(const AtlasSettings& settings, std::pmr::memory_resource* memory);

    void reserve(int bodies);
    void set_settings(const AtlasSettings& settings, SlotEvents& events);

    void add(int storage, BodyId body, int priority, const Grid& grid, SlotEvents& events);
    void remove(int storage, SlotEvents& events);
    void set_priority(int storage, int priority, SlotEvents& events);
    [[nodiscard]] int slot_of(int storage) const { return entries_[storage].slot; }

    void mark_changed(int storage, const NodeRange& nodes);
    void mark_all_changed();
    std::span<const AtlasPatch> take_patches(const Kernel& kernel, std::span<const Lattice> pool);

private:
    struct Entry {
        /// Null while the storage is free.
        BodyId body;
        const Grid* grid = nullptr;
        int priority = 0;
        int slot = no_slot;
        NodeRange changed;
    };

    void give_slot(int storage, int slot, SlotEvents& events);
    int take_slot(Entry& entry, SlotEvents& events);
    /// Hands out slots until no body without one outranks a body with one.
    void settle(SlotEvents& events);

    AtlasSettings settings_;
    std::pmr::vector<Entry> entries_;
    /// Slots from this one on have never been used.
    int fresh_slot_ = 0;
    std::pmr::vector<int> free_slots_;
    /// The entries with changes.
    std::pmr::vector<int> changed_;
    std::pmr::vector<AtlasPatch> patches_;
    std::pmr::vector<std::uint32_t> texels_;
};

} // namespace crushform::detail
