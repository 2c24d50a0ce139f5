#pragma once

#include <cstddef>
#include <memory_resource>

namespace crushform::jolt {

/// Memory on the stack for one call's lists. Only an unusually long one reaches the heap.
template <std::size_t bytes>
class Scratch : public std::pmr::monotonic_buffer_resource {
public:
    Scratch() : std::pmr::monotonic_buffer_resource(room_, bytes) {}

private:
    alignas(32) std::byte room_[bytes];
};

} // namespace crushform::jolt
