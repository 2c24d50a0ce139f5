#pragma once

#include "core/saving/container.hpp"

#include <bit>

/// Numbers of varying length, and floats, in a datagram.
namespace crushform::detail {

template <typename Integer>
void put(Bytes& bytes, Integer value) {
    append_to(bytes).put(value);
}

inline void put_float(Bytes& bytes, float value) {
    put(bytes, std::bit_cast<std::uint32_t>(value));
}

inline float get_float(ByteReader& reader) {
    return std::bit_cast<float>(reader.get<std::uint32_t>());
}

/// Seven bits a byte, lowest first; the high bit says that more follow.
inline void put_varint(Bytes& bytes, std::uint64_t value) {
    for (; value >= 128; value >>= 7U) {
        put(bytes, static_cast<std::uint8_t>(value | 128U));
    }
    put(bytes, static_cast<std::uint8_t>(value));
}

inline std::uint64_t get_varint(ByteReader& reader) {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        const std::uint64_t byte = reader.get<std::uint8_t>();
        value |= (byte & 127U) << shift;
        if (byte < 128) {
            break;
        }
    }
    return value;
}

} // namespace crushform::detail
