#pragma once

#include "core/lattice/lattice.hpp"
#include "core/saving/container.hpp"

namespace crushform::detail {

/// Lossless. Each value is stored as its difference from what its neighbors predict, and the whole is one zstd frame.
Bytes compress_lattice(const Lattice& lattice);

/// Fills an undamaged lattice. False if the bytes do not hold one of its size and range.
[[nodiscard]] bool decompress_lattice(std::span<const std::byte> bytes, Lattice& lattice);

} // namespace crushform::detail
