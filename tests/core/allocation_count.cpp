#include "core/allocation_count.hpp"

#include <algorithm>
#include <cstdlib>
#include <malloc.h>
#include <new>

namespace {

thread_local std::size_t count = 0;
thread_local std::ptrdiff_t bytes = 0;

void release(void* memory) {
    bytes -= static_cast<std::ptrdiff_t>(malloc_usable_size(memory));
    std::free(memory);
}

void* allocate(std::size_t size, std::size_t alignment = alignof(std::max_align_t)) {
    ++count;
    // No padding where none is needed, so that the address sanitizer still sees a small overrun.
    void* memory = alignment <= alignof(std::max_align_t)
                       ? std::malloc(std::max<std::size_t>(size, 1))
                       : std::aligned_alloc(alignment, (size / alignment + 1) * alignment);
    if (memory == nullptr) {
        std::abort();
    }
    bytes += static_cast<std::ptrdiff_t>(malloc_usable_size(memory));
    return memory;
}

} // namespace

std::size_t crushform::test::allocation_count() {
    return count;
}

std::ptrdiff_t crushform::test::allocated_bytes() {
    return bytes;
}

void* operator new(std::size_t size) {
    return allocate(size);
}
void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
    return allocate(size);
}
void* operator new(std::size_t size, std::align_val_t alignment) {
    return allocate(size, static_cast<std::size_t>(alignment));
}
void operator delete(void* memory) noexcept {
    release(memory);
}
void operator delete(void* memory, std::size_t) noexcept {
    release(memory);
}
void operator delete(void* memory, std::align_val_t) noexcept {
    release(memory);
}
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept {
    release(memory);
}
