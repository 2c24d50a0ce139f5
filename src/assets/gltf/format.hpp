#pragma once

#include <nlohmann/json.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

/// What reading and writing glTF have in common.
namespace crushform::assets::gltf {

static_assert(std::endian::native == std::endian::little, "glTF's numbers are copied as they lie in memory");

using Json = nlohmann::json;

inline constexpr std::uint32_t glb_magic = 0x46546C67;
inline constexpr std::uint32_t json_chunk = 0x4E4F534A;
inline constexpr std::uint32_t binary_chunk = 0x004E4942;

enum class Component { int8 = 5120, uint8 = 5121, int16 = 5122, uint16 = 5123, uint32 = 5125, float32 = 5126 };

inline constexpr int wrap_repeat = 10497;
inline constexpr int wrap_clamp = 33071;
inline constexpr int wrap_mirror = 33648;

/// Gathers a document and its one buffer. Each `add` returns the index of what it added.
class Builder {
public:
    Builder();

    Json& document() { return document_; }

    int add(const char* list, Json item);
    int add_view(std::span<const std::byte> bytes);
    /// `width` is the number of floats to an element: 1 to 4, or 16.
    int add_floats(std::span<const std::byte> bytes, std::size_t width);
    int add_accessor(std::span<const std::byte> bytes, Component component, std::size_t count, const char* type);
    void use_extension(const char* name);

    /// Throws `std::length_error` past the 4 GiB that a GLB can hold.
    std::vector<std::byte> finish();

private:
    Json document_;
    std::vector<std::byte> buffer_;
};

} // namespace crushform::assets::gltf
