#include "core/saving/compression.hpp"

#include <zstd.h>

namespace crushform::detail {

Bytes compress(std::span<const std::byte> raw) {
    constexpr int level = 5;
    // With room for the worst case, compression can fail only for want of memory.
    Bytes packed(ZSTD_compressBound(raw.size()));
    packed.resize(ZSTD_compress(packed.data(), packed.size(), raw.data(), raw.size(), level));
    return packed;
}

bool decompress(std::span<const std::byte> packed, std::span<std::byte> raw) {
    return ZSTD_decompress(raw.data(), raw.size(), packed.data(), packed.size()) == raw.size();
}

} // namespace crushform::detail
