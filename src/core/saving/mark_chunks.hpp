#pragma once

#include "core/atlas/layers.hpp"
#include "core/saving/container.hpp"

/// The chunks of a damage file that hold a body's scratches and dirt. Each is a zstd frame of planes, with a byte for
/// each node in the atlas's order, less that of the node behind it, modulo 256.
///
///     "SCRA"  coverage, direction
///     "DIRT"  dust, mud, snow, wet; then the freshness of each
namespace crushform::detail {

/// Rough dirt has 18 levels where the atlas has 256, and takes half the room.
enum class DirtDetail { full, rough };

Bytes write_scratches(const Grid& grid, const Scratches& scratches);
Bytes write_dirt(const Grid& grid, const Dirt& dirt, DirtDetail detail);

/// Reads whichever of them there are into blank layers, resampled if `saved` is not the rig's own grid. Returns whether
/// they were valid.
bool read_marks(std::span<const Chunk> chunks, const Grid& saved, const RigTables& rig, Layers& layers);

} // namespace crushform::detail
