#pragma once

#include <crushform/math.hpp>

#include <array>
#include <cstdint>
#include <span>

/// What a renderer needs to draw damage: up to four textures, and a few floats for each mesh.
///
/// The atlases have one size and the same slots, and are linear, uncompressed and without mips. A body's slot holds one
/// texel for each lattice node: node (x, y, z), counted from the lattice's least corner, is at the slot's origin
/// + (z × nodes up + y, x). Decode texels before interpolating them.
namespace crushform {

enum class AtlasLayer {
    /// RGBA8. Red, green and blue are the displacement along X, Y and Z. With s = (byte - 128) ÷ 127, it is
    /// range × s × (0.25 + 0.75 |s|), which is finer near zero. Alpha is strain: 0 for untouched metal, 255 where an
    /// edge of the lattice has changed by its own length.
    dents,
    /// RG8. Red is coverage. Green is the line that the streaks run along in body space: with x = (byte mod 15 - 7) ÷ 7
    /// and y = (byte div 15 - 7) ÷ 7, it is (x, y, 1 - |x| - |y|), not normalized.
    scratches,
    /// RGBA8: dust, mud, snow and wet.
    dirt,
    /// RGBA8: how lately each channel of dirt grew there, from 0 for the longest ago to 255 for the last. It exists
    /// only under `dirt.layer_order = "most_recent_on_top"`.
    freshness,
};
inline constexpr int atlas_layer_count = 4;

/// A rectangle of one atlas to upload.
struct AtlasPatch {
    AtlasLayer layer = AtlasLayer::dents;
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
    /// Two bytes a texel for scratches and otherwise four, rows tightly packed, lowest y first.
    std::span<const std::uint8_t> texels;
};

/// The 18 floats of instance data that a deforming mesh needs. What a body lacks, or has culled, is never uploaded, so
/// a shader must not read it.
///
///  - 0 to 11: the three rows of an affine transform from the mesh's space to lattice coordinates, where nodes are
///    1 apart.
///  - 12, 13: the slot's origin in texels; -1 for a body without a slot, which draws intact and clean.
///  - 14: nodes across + 256 × nodes up + 65,536 × nodes along, + 128 if it shows scratches, + 32,768 if it shows dirt.
///  - 15 to 17: the range of the displacement along X, Y and Z, in lattice coordinates; 0 if it shows no dents.
using DeformData = std::array<float, 18>;

/// A camera, for culling.
struct Viewpoint {
    Vec3 position{0.0F};
    /// Says which bodies are on screen; any convention for depth will do. Left as zeros, all are.
    Mat4 world_to_clip{0.0F};
};

/// What culling has taken from a body's look on this machine.
struct Culled {
    /// And its scratches.
    bool dents = false;
    /// On its wheels too. Meanwhile its dirt neither builds up nor clears.
    bool dirt = false;

    bool operator==(const Culled&) const = default;
};

} // namespace crushform
