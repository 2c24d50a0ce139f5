#include "core/cooking/archive.hpp"

#include "core/saving/compression.hpp"

#include <algorithm>
#include <cstring>

namespace crushform::detail {
namespace {

/// Left to zstd, four bytes of a file could ask for 128 kB of memory.
constexpr std::uint64_t most_expansion = 64;
constexpr std::size_t smallest_packed_bytes = 4096;

std::uint64_t stored_size(std::uint64_t packed_size, std::uint64_t raw_size) {
    return std::max(packed_size, raw_size / most_expansion);
}

} // namespace

void Packer::append(std::span<const std::byte> more) {
    bytes.insert(bytes.end(), more.begin(), more.end());
}

void Packer::put_block(std::span<const std::byte> raw) {
    Bytes packed = raw.size() < smallest_packed_bytes ? Bytes{} : compress(raw, 1);
    // What packs badly also unpacks slowly.
    if (packed.empty() || packed.size() > raw.size() / 4) {
        put(std::uint32_t{0});
        append(raw);
        return;
    }
    put(static_cast<std::uint32_t>(packed.size()));
    packed.resize(stored_size(packed.size(), raw.size()));
    append(packed);
}

int Unpacker::get_up_to(int last) {
    const int value = reader_.get<std::uint8_t>();
    failed_ = failed_ || value > last;
    return std::min(value, last);
}

Unpacker::Block Unpacker::take_block(std::uint64_t size) {
    const auto packed_size = reader_.get<std::uint32_t>();
    const std::uint64_t stored = packed_size == 0 ? size : stored_size(packed_size, size);
    if (stored > reader_.rest().size() || size > PTRDIFF_MAX) {
        failed_ = true;
        return {};
    }
    const auto bytes = reader_.take(stored);
    return packed_size == 0 ? Block{bytes, false} : Block{bytes.first(packed_size), true};
}

void Unpacker::fill(const Block& block, std::span<std::byte> raw) {
    if (!is_sound()) {
        return;
    }
    if (block.is_packed) {
        failed_ = !decompress(block.stored, raw);
    } else if (!raw.empty()) {
        std::memcpy(raw.data(), block.stored.data(), raw.size());
    }
}

} // namespace crushform::detail
