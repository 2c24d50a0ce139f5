#pragma once

#include <crushform/damage.hpp>

#include <string_view>

/// Panes and lights. Each is named by its index in the rig.
namespace crushform {

/// A shattered pane falls out, unless it is laminated: then it stays in, crazed.
enum class PaneState { intact, cracked, shattered };

/// The 16 floats of instance data that a pane needs: four blows, each the middle of its cracks as a rest position in
/// the mesh's space, and then how far they reach. A reach of 0 is no blow. The first reach is negated if the pane is
/// crazed.
using GlassData = std::array<float, 16>;

/// The name of the shard system that our own renderer draws.
inline constexpr std::string_view built_in_shard_system = "built_in";
inline constexpr int shard_mesh_slots = 6;

/// What to hand a particle system when a pane shatters. Vectors are in body space, and names point into the rig or
/// the settings.
struct ShardBurst {
    /// The pane's own, or else `glass.shard_system`.
    std::string_view system;
    /// Shards start all over the rectangle `center` ± `half_along` ± `half_across`.
    Vec3 center{0.0F};
    Vec3 half_along{0.0F};
    Vec3 half_across{0.0F};
    /// Out of the vehicle.
    Vec3 normal{0.0F};
    /// Shards leave at up to this speed, relative to the body.
    float speed_mps = 0.0F;
    int count = 0;
    float size_m = 0.0F;
    /// The same on every machine.
    std::uint64_t seed = 0;
    /// The mesh in each slot, empty for the system's own, and the share of the shards that use it.
    std::array<std::string_view, shard_mesh_slots> meshes{};
    std::array<float, shard_mesh_slots> shares{};
};

} // namespace crushform
