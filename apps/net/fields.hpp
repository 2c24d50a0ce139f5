#pragma once

#include "core/stream/bytes.hpp"
#include "net/socket.hpp"

#include <algorithm>
#include <concepts>
#include <iterator>

/// The fields of packets and files: little-endian integers, and runs of bytes.
namespace crushform::net {

using detail::ByteReader;

template <std::integral Integer>
void put(Bytes& bytes, Integer value) {
    detail::ByteWriter{std::back_inserter(bytes)}.put(value);
}

inline void put(Bytes& bytes, ByteSpan more) {
    std::ranges::copy(more, std::back_inserter(bytes));
}

/// Leaves the field as it was if too few bytes are left.
inline void get(ByteReader& reader, std::span<std::byte> field) {
    std::ranges::copy(reader.take(field.size()), field.begin());
}

} // namespace crushform::net
