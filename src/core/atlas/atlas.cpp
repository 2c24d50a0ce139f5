#include "core/atlas/atlas.hpp"

#include <bit>
#include <cstring>
#include <utility>

namespace crushform::detail {

namespace {

/// Returns the size of a texel.
std::size_t pack(const Kernel& kernel, const Layers& layers, const NodeRange& nodes, const AtlasPatch& patch,
                 std::uint32_t* texels) {
    const Grid& grid = layers.dents.grid();
    if (patch.layer == AtlasLayer::dents) {
        kernel.pack(layers.dents, grid.around(layers.dented), nodes, patch.width, texels);
        return sizeof(*texels);
    }
    for (int row = 0; row < patch.height; ++row) {
        const int begin = (nodes.row_begin + row) * grid.row_stride + nodes.begin;
        const auto copy = [&](const auto& plane) {
            const std::size_t size = patch.width * sizeof(plane[0]);
            std::memcpy(reinterpret_cast<std::byte*>(texels) + row * size, &plane[begin], size);
        };
        if (patch.layer == AtlasLayer::scratches) {
            copy(layers.scratches.texels);
        } else if (patch.layer == AtlasLayer::dirt) {
            kernel.pack_dirt(layers.dirt.amounts, begin, patch.width, texels + row * patch.width);
        } else if (layers.dirt.freshness.empty()) {
            std::fill_n(texels + row * patch.width, patch.width, std::bit_cast<std::uint32_t>(first_freshness));
        } else {
            copy(layers.dirt.freshness);
        }
    }
    return patch.layer == AtlasLayer::scratches ? sizeof(Scratches::Texel) : sizeof(*texels);
}

} // namespace

Atlas::Atlas(const AtlasSettings& settings, std::pmr::memory_resource* memory)
    : settings_(settings), entries_(memory), free_slots_(memory), changed_(memory), patches_(memory), texels_(memory),
      whole_(memory) {}

void Atlas::reserve(int bodies, const DirtSettings& dirt) {
    whole_.reserve(settings_, dirt);
    entries_.reserve(bodies);
    free_slots_.reserve(bodies);
    changed_.reserve(bodies);
    patches_.reserve(atlas_layer_count * bodies);
    const std::size_t slots = std::min(bodies, slot_count(settings_));
    texels_.reserve(atlas_layer_count * slots * settings_.slot_width * settings_.slot_height + max_lanes);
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

void Atlas::show(int storage, LayerSet layers, BodyId body, int priority, const Grid& grid, SlotEvents& events) {
    Entry& entry = entries_[storage];
    if (layers == 0) {
        remove(storage, events);
        return;
    }
    const LayerSet before = std::exchange(entry.layers, layers);
    const bool competes_anew = std::exchange(entry.priority, priority) != priority || before == 0;
    entry.body = body;
    entry.grid = &grid;
    if (layers != before && entry.slot != no_slot) {
        mark_changed(storage, layers & ~before, grid.all());
        note_once(body, events);
    }
    if (competes_anew) {
        settle(events);
    }
}

void Atlas::remove(int storage, SlotEvents& events) {
    const bool frees_a_slot = entries_[storage].slot != no_slot;
    if (frees_a_slot) {
        free_slots_.push_back(take_slot(entries_[storage], events));
    }
    entries_[storage] = {};
    if (frees_a_slot) {
        settle(events);
    }
}

void Atlas::give_slot(int storage, int slot, SlotEvents& events) {
    Entry& entry = entries_[storage];
    entry.slot = slot;
    mark_changed(storage, entry.layers, entry.grid->all());
    note_once(entry.body, events);
}

int Atlas::take_slot(Entry& entry, SlotEvents& events) {
    entry.changed = {};
    entry.is_listed = false;
    std::erase(changed_, static_cast<int>(&entry - entries_.data()));
    note_once(entry.body, events);
    return std::exchange(entry.slot, no_slot);
}

void Atlas::settle(SlotEvents& events) {
    while (true) {
        Entry* waiting = nullptr;
        Entry* weakest = nullptr;
        for (Entry& entry : entries_) {
            if (entry.slot != no_slot) {
                weakest = weakest == nullptr || entry.priority < weakest->priority ? &entry : weakest;
            } else if (entry.layers != 0) {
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

void Atlas::mark_changed(int storage, LayerSet layers, const NodeRange& nodes) {
    Entry& entry = entries_[storage];
    layers &= entry.layers;
    if (entry.slot == no_slot || nodes.empty() || layers == 0) {
        return;
    }
    if (!std::exchange(entry.is_listed, true)) {
        changed_.push_back(storage);
    }
    for (int layer = 0; layer < atlas_layer_count; ++layer) {
        if ((layers & bit_of(static_cast<AtlasLayer>(layer))) != 0) {
            // A node's strain depends on its neighbors.
            entry.changed[layer].include(entry.grid->around(nodes));
        }
    }
}

void Atlas::mark_all_changed() {
    for (int storage = 0; std::cmp_less(storage, entries_.size()); ++storage) {
        if (const Entry& entry = entries_[storage]; entry.layers != 0) {
            mark_changed(storage, entry.layers, entry.grid->all());
        }
    }
}

template <typename Visit>
void Atlas::for_each_change(Visit visit) {
    for (const int storage : changed_) {
        const Entry& entry = entries_[storage];
        const glm::ivec2 origin = slot_origin(settings_, entry.slot);
        for (int layer = 0; layer < atlas_layer_count; ++layer) {
            const NodeRange& nodes = entry.changed[layer];
            if (!nodes.empty() && (entry.layers & bit_of(static_cast<AtlasLayer>(layer))) != 0) {
                visit(storage, nodes,
                      AtlasPatch{.layer = static_cast<AtlasLayer>(layer),
                                 .x = origin.x + nodes.begin,
                                 .y = origin.y + nodes.row_begin,
                                 .width = std::min(nodes.end, entry.grid->row_length) - nodes.begin,
                                 .height = nodes.row_end - nodes.row_begin});
            }
        }
    }
}

std::span<const AtlasPatch> Atlas::take_patches(const Kernel& kernel, std::span<const Layers> pool) {
    std::size_t total = max_lanes;
    for_each_change([&](int, const NodeRange&, const AtlasPatch& patch) { total += patch.width * patch.height; });
    texels_.resize(std::max(texels_.size(), total));

    patches_.clear();
    std::uint32_t* texels = texels_.data();
    int widened = no_slot;
    for_each_change([&](int storage, const NodeRange& nodes, AtlasPatch patch) {
        const Entry& entry = entries_[storage];
        const bool is_window = &pool[storage].dents.grid() != entry.grid;
        if (is_window && std::exchange(widened, entry.slot) != entry.slot) {
            whole_.copy_onto(*entry.grid, pool[storage]);
        }
        const std::size_t texel_size = pack(kernel, is_window ? whole_ : pool[storage], nodes, patch, texels);
        patch.texels = {reinterpret_cast<const std::uint8_t*>(texels), texel_size * patch.width * patch.height};
        patches_.push_back(patch);
        texels += patch.width * patch.height;
    });
    for (const int storage : changed_) {
        entries_[storage].changed = {};
        entries_[storage].is_listed = false;
    }
    changed_.clear();
    return patches_;
}

} // namespace crushform::detail
