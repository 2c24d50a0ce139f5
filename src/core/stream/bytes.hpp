#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

/// Integers as little-endian bytes, whatever the machine's own order.
namespace crushform::detail {

/// Writes to an output iterator of bytes.
template <typename Output>
class ByteWriter {
public:
    explicit ByteWriter(Output output) : output_(output) {}

    template <typename Integer>
    void put(Integer value) {
        const std::uint64_t bits = static_cast<std::make_unsigned_t<Integer>>(value);
        for (std::size_t byte = 0; byte < sizeof(Integer); ++byte) {
            *output_++ = static_cast<std::byte>(bits >> (8 * byte));
        }
    }

private:
    Output output_;
};

/// Past the end it reads zeros, and remembers that it did.
class ByteReader {
public:
    explicit ByteReader(std::span<const std::byte> bytes) : rest_(bytes) {}

    template <typename Integer>
    Integer get() {
        std::uint64_t bits = 0;
        const std::span<const std::byte> bytes = take(sizeof(Integer));
        for (std::size_t byte = 0; byte < bytes.size(); ++byte) {
            bits |= std::to_integer<std::uint64_t>(bytes[byte]) << (8 * byte);
        }
        return static_cast<Integer>(bits);
    }

    std::span<const std::byte> take(std::size_t count) {
        if (count > rest_.size()) {
            overran_ = true;
            rest_ = {};
            return {};
        }
        const std::span<const std::byte> taken = rest_.first(count);
        rest_ = rest_.subspan(count);
        return taken;
    }

    [[nodiscard]] std::span<const std::byte> rest() const { return rest_; }
    [[nodiscard]] bool overran() const { return overran_; }

private:
    std::span<const std::byte> rest_;
    bool overran_ = false;
};

} // namespace crushform::detail
