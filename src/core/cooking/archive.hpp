#pragma once

#include "core/saving/container.hpp"

#include <crushform/math.hpp>

#include <bit>
#include <cstring>
#include <optional>

/// Values as bytes and back, from one list of each struct's fields. A struct needs a `fields(archive, value)`, and an
/// enum a `last_of(unpacker, value)`.
///
///     number, vector, matrix   its little-endian bytes; a quaternion is x, y, z, w
///     bool, enum               one byte
///     optional                 a bool, then the value if there is one
///     list of structs          a u32 count, then each
///     text, list of numbers    a u32 count and a u32 packed size; at 0 the bytes follow as they are, and otherwise a
///                              zstd frame, padded to a 64th of what it holds
namespace crushform::detail {

static_assert(std::endian::native == std::endian::little, "arrays are copied as they lie in memory");

template <typename Integer>
Integer load_unaligned(const std::byte* bytes) {
    Integer value = 0;
    std::memcpy(&value, bytes, sizeof(value));
    return value;
}

template <typename T, typename... Others>
concept OneOf = (std::is_same_v<std::remove_const_t<T>, Others> || ...);

template <typename T>
concept StoredAsIs = OneOf<T, char, std::byte, std::uint8_t, int, std::uint32_t, float, Vec2, Vec3, Vec4, Mat4>;

template <typename T>
concept ListOfNumbers = StoredAsIs<typename T::value_type> && requires(T list) { list.resize(0); };

template <typename T>
concept ListOfStructs = !StoredAsIs<typename T::value_type> && requires(T list) { list.emplace_back(); };

template <typename T>
concept Optional = requires(T value) { value.has_value(); };

class Packer {
public:
    template <typename... Values>
    void operator()(const Values&... values) {
        (put(values), ...);
    }

    Bytes bytes;

private:
    template <typename T>
    void put(const T& value) {
        if constexpr (StoredAsIs<T>) {
            append(std::as_bytes(std::span{&value, 1}));
        } else if constexpr (std::is_enum_v<T> || OneOf<T, bool>) {
            put(static_cast<std::uint8_t>(value));
        } else if constexpr (Optional<T>) {
            put(value.has_value());
            if (value) {
                put(*value);
            }
        } else if constexpr (ListOfNumbers<T>) {
            put(static_cast<std::uint32_t>(value.size()));
            put_block(std::as_bytes(std::span{value}));
        } else if constexpr (ListOfStructs<T>) {
            put(static_cast<std::uint32_t>(value.size()));
            for (const auto& element : value) {
                put(element);
            }
        } else {
            fields(*this, value);
        }
    }

    void append(std::span<const std::byte> more);
    void put_block(std::span<const std::byte> raw);
};

/// It never allocates for what the bytes only claim to hold, so its memory stays in proportion to them.
class Unpacker {
public:
    explicit Unpacker(std::span<const std::byte> bytes) : reader_(bytes) {}

    template <typename... Values>
    void operator()(Values&... values) {
        (get(values), ...);
    }

    /// Whether every value was valid, and they took all the bytes.
    [[nodiscard]] bool finished() const { return is_sound() && reader_.rest().empty(); }

private:
    struct Block {
        std::span<const std::byte> stored;
        bool is_packed = false;
    };

    template <typename T>
    void get(T& value) {
        if constexpr (StoredAsIs<T>) {
            fill({reader_.take(sizeof(T))}, std::as_writable_bytes(std::span{&value, 1}));
        } else if constexpr (OneOf<T, bool>) {
            value = get_up_to(1) != 0;
        } else if constexpr (std::is_enum_v<T>) {
            value = static_cast<T>(get_up_to(static_cast<int>(last_of(*this, value))));
        } else if constexpr (Optional<T>) {
            value.reset();
            if (get_up_to(1) != 0) {
                get(value.emplace());
            }
        } else if constexpr (ListOfNumbers<T>) {
            const std::uint64_t count = reader_.get<std::uint32_t>();
            const Block block = take_block(count * sizeof(typename T::value_type));
            value.resize(is_sound() ? count : 0);
            fill(block, std::as_writable_bytes(std::span{value}));
        } else if constexpr (ListOfStructs<T>) {
            for (auto count = reader_.get<std::uint32_t>(); count > 0 && is_sound(); --count) {
                get(value.emplace_back());
            }
        } else {
            fields(*this, value);
        }
    }

    [[nodiscard]] bool is_sound() const { return !failed_ && !reader_.overran(); }
    int get_up_to(int last);
    Block take_block(std::uint64_t size);
    void fill(const Block& block, std::span<std::byte> raw);

    ByteReader reader_;
    bool failed_ = false;
};

} // namespace crushform::detail
