#include "core/atlas/atlas.hpp"

#include <utility>

namespace crushform::detail {

namespace {

void note(BodyId body, Atlas::SlotEvents& events) {
    if (std::ranges::find(events, body) == events.end()) {
        events.push_back(body);
    }
}

} // namespace

Atlas::Atlas(const AtlasSettings& settings, std::pmr::memory_resource* memory)
    : settings_(settings), entries_(memory), free_slots_(memory), changed_(memory), patches_(memory), texels_(memory) {}

void Atlas::reserve(int bodies) {
    entries_.reserve(bodies);
    free_slots_.reserve(bodies);
    changed_.reserve(bodies);
    patches_.reserve(bodies);
    const std::size_t slots = std::min(bodies, slot_count(settings_));
    texels_.reserve(slots * settings_.slot_width * settings_.slot_height + max_lanes);
}

void Atlas::set_settings(const AtlasSettings& settings, SlotEvents& events) {
    const bool moves_slots = !same_layout(settings, settings_);
    settings_ = settings;
    if (!moves_slots) {
        return;
    }
    for (Entry& entry : entries_) {
        if (entry.slot != no_slot) {
            take_slot(entry, events);
        }
    }
    fresh_slot_ = 0;
    free_slots_.clear();
    settle(events);
}

void Atlas::add(int storage, BodyId body, int priority, const Grid& grid, SlotEvents& events) {
    entries_.resize(std::max<std::size_t>(entries_.size(), storage + 1));
    entries_[storage] = {.body = body, .grid = &grid, .priority = priority};
    settle(events);
}

void Atlas::remove(int storage, SlotEvents& events) {
    if (entries_[storage].slot != no_slot) {
        free_slots_.push_back(take_slot(entries_[storage], events));
    }
    entries_[storage] = {};
    settle(events);
}

void Atlas::set_priority(int storage, int priority, SlotEvents& events) {
    entries_[storage].priority = priority;
    settle(events);
}

void Atlas::give_slot(int storage, int slot, SlotEvents& events) {
    Entry& entry = entries_[storage];
    entry.slot = slot;
    mark_changed(storage, entry.grid->all());
    note(entry.body, events);
}

int Atlas::take_slot(Entry& entry, SlotEvents& events) {
    entry.changed = {};
    std::erase(changed_, static_cast<int>(&entry - entries_.data()));
    note(entry.body, events);
    return std::exchange(entry.slot, no_slot);
}

void Atlas::settle(SlotEvents& events) {
    while (true) {
        Entry* waiting = nullptr;
        Entry* weakest = nullptr;
        for (Entry& entry : entries_) {
            if (entry.slot != no_slot) {
                weakest = weakest == nullptr || entry.priority < weakest->priority ? &entry : weakest;
            } else if (entry.body) {
                waiting = waiting == nullptr || entry.priority > waiting->priority ? &entry : waiting;
            }
        }
        if (waiting == nullptr) {
            return;
        }
        const int storage = static_cast<int>(waiting - entries_.data());
        if (!free_slots_.empty()) {
            give_slot(storage, free_slots_.back(), events);
            free_slots_.pop_back();
        } else if (fresh_slot_ < slot_count(settings_)) {
            give_slot(storage, fresh_slot_++, events);
        } else if (weakest != nullptr && weakest->priority < waiting->priority) {
            give_slot(storage, take_slot(*weakest, events), events);
        } else {
            return;
        }
    }
}

void Atlas::mark_changed(int storage, const NodeRange& nodes) {
    Entry& entry = entries_[storage];
    if (entry.slot == no_slot || nodes.empty()) {
        return;
    }
    if (entry.changed.empty()) {
        changed_.push_back(storage);
    }
    // A node's strain depends on its neighbors.
    entry.changed.include(entry.grid->around(nodes));
}

void Atlas::mark_all_changed() {
    for (int storage = 0; std::cmp_less(storage, entries_.size()); ++storage) {
        if (entries_[storage].body) {
            mark_changed(storage, entries_[storage].grid->all());
        }
    }
}

std::span<const AtlasPatch> Atlas::take_patches(const Kernel& kernel, std::span<const Lattice> pool) {
    patches_.clear();
    std::size_t total = max_lanes;
    for (const int storage : changed_) {
        const Entry& entry = entries_[storage];
        const glm::ivec2 origin = slot_origin(settings_, entry.slot);
        const AtlasPatch patch{.x = origin.x + entry.changed.begin,
                               .y = origin.y + entry.changed.row_begin,
                               .width = std::min(entry.changed.end, entry.grid->row_length) - entry.changed.begin,
                               .height = entry.changed.row_end - entry.changed.row_begin};
        patches_.push_back(patch);
        total += static_cast<std::size_t>(patch.width) * patch.height;
    }
    texels_.resize(std::max(texels_.size(), total));

    std::uint32_t* texels = texels_.data();
    for (std::size_t i = 0; i < changed_.size(); ++i) {
        AtlasPatch& patch = patches_[i];
        const std::size_t count = static_cast<std::size_t>(patch.width) * patch.height;
        kernel.pack(pool[changed_[i]], std::exchange(entries_[changed_[i]].changed, {}), patch.width, texels);
        patch.texels = {reinterpret_cast<const std::uint8_t*>(texels), count * sizeof(*texels)};
        texels += count;
    }
    changed_.clear();
    return patches_;
}

} // namespace crushform::detail
