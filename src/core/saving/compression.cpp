#include "core/saving/compression.hpp"

#include <zstd.h>

namespace crushform::detail {

Bytes compress(std::span<const std::byte> raw, std::size_t runs) {
    constexpr int level = 5;
    const std::size_t length = raw.size() / runs;
    // With room for the worst case, compression can fail only for want of memory.
    Bytes packed(runs * ZSTD_compressBound(length));
    std::size_t used = 0;
    for (std::size_t run = 0; run < runs; ++run) {
        used += ZSTD_compress(&packed[used], packed.size() - used, &raw[run * length], length, level);
    }
    packed.resize(used);
    return packed;
}

bool decompress(std::span<const std::byte> packed, std::span<std::byte> raw) {
    return ZSTD_decompress(raw.data(), raw.size(), packed.data(), packed.size()) == raw.size();
}

} // namespace crushform::detail
