#pragma once

#include "core/saving/container.hpp"

namespace crushform::detail {

/// A zstd frame for each of some equal runs, so that runs whose bytes differ in kind do not share one code.
Bytes compress(std::span<const std::byte> raw, std::size_t runs);
/// Returns whether the frames filled `raw` exactly.
bool decompress(std::span<const std::byte> packed, std::span<std::byte> raw);

} // namespace crushform::detail
