#pragma once

#include <array>
#include <cstdint>
#include <span>

/// What a renderer needs to draw dents: one texture, and a few floats for each mesh.
///
/// The dent atlas is RGBA8, linear, uncompressed and without mips. A body's slot holds one texel for each lattice
/// node: node (x, y, z), counted from the lattice's least corner, is at the slot's origin + (z × nodes up + y, x).
///
/// Red, green and blue are the displacement along X, Y and Z. With s = (byte - 128) ÷ 127, it is
/// range × s × (0.25 + 0.75 |s|), which is finer near zero. Decode texels before interpolating them.
/// Alpha is strain: 0 for untouched metal, 255 where an edge of the lattice has changed by its own length.
namespace crushform {

/// A rectangle of the atlas to upload.
struct AtlasPatch {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
    /// Four bytes a texel, rows tightly packed, lowest y first.
    std::span<const std::uint8_t> texels;
};

/// The 18 floats of instance data that a deforming mesh needs.
///
///  - 0 to 11: the three rows of an affine transform from the mesh's space to lattice coordinates, where nodes are
///    1 apart.
///  - 12, 13: the slot's origin in texels; -1 for a body without a slot, which draws intact.
///  - 14: nodes across + 256 × nodes up + 65,536 × nodes along.
///  - 15 to 17: the range of the displacement along X, Y and Z, in lattice coordinates.
using DeformData = std::array<float, 18>;

} // namespace crushform
