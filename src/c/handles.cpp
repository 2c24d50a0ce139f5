#include "c/handles.hpp"

#include <array>
#include <atomic>
#include <mutex>
#include <utility>

namespace crushform::c {
namespace {

constexpr std::uint32_t page_slots = 1024;
constexpr std::uint32_t most_pages = 4096;
constexpr std::uint32_t no_slot = UINT32_MAX;

struct Slot {
    /// The generation and kind of its object, or 0 while it is free.
    std::atomic<std::uint64_t> key{0};
    Object* object = nullptr;
    std::uint32_t generation = 0;
    std::uint32_t next_free = no_slot;
};

/// Pages never move or go, so a reader needs no lock.
struct Table {
    std::array<std::atomic<Slot*>, most_pages> pages{};
    std::mutex lock;
    std::uint32_t used = 0;
    std::uint32_t last_freed = no_slot;
};

Table table;

std::uint64_t key_of(Kind kind, std::uint32_t generation) {
    return std::uint64_t{generation} << 8U | (static_cast<std::uint64_t>(kind) + 1);
}

Slot* slot_at(std::uint32_t index) {
    Slot* page = index / page_slots < most_pages ? table.pages[index / page_slots].load() : nullptr;
    return page != nullptr ? page + index % page_slots : nullptr;
}

std::uint32_t take_slot() {
    if (table.last_freed != no_slot) {
        return std::exchange(table.last_freed, slot_at(table.last_freed)->next_free);
    }
    if (table.used == page_slots * most_pages) {
        return no_slot;
    }
    if (table.used % page_slots == 0) {
        table.pages[table.used / page_slots] = new Slot[page_slots];
    }
    return table.used++;
}

} // namespace

Handle adopt(Kind kind, std::unique_ptr<Object> object) {
    const std::scoped_lock guard{table.lock};
    const std::uint32_t index = take_slot();
    if (index == no_slot) {
        return {};
    }
    Slot& slot = *slot_at(index);
    object->handle = {index, ++slot.generation};
    slot.object = object.release();
    slot.key = key_of(kind, slot.generation);
    return {index, slot.generation};
}

Object* find_object(Kind kind, Handle handle) {
    const Slot* slot = slot_at(handle.index);
    return slot != nullptr && slot->key == key_of(kind, handle.generation) ? slot->object : nullptr;
}

void destroy(Handle handle) {
    Slot& slot = *slot_at(handle.index);
    slot.key = 0;
    // Outside the lock, since a world destroys what depends on it.
    delete std::exchange(slot.object, nullptr);
    // A slot whose generations have run out is retired, so that no handle ever names a second object.
    if (slot.generation != UINT32_MAX) {
        const std::scoped_lock guard{table.lock};
        slot.next_free = std::exchange(table.last_freed, handle.index);
    }
}

} // namespace crushform::c
