#pragma once

#include <nlohmann/json_fwd.hpp>

#include <bit>
#include <cstdint>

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

} // namespace crushform::assets::gltf
