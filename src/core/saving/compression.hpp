#pragma once

#include "core/saving/container.hpp"

namespace crushform::detail {

/// One zstd frame.
Bytes compress(std::span<const std::byte> raw);
/// Returns whether the frame filled `raw` exactly.
bool decompress(std::span<const std::byte> packed, std::span<std::byte> raw);

} // namespace crushform::detail
