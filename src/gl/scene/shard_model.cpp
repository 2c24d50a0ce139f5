#include "gl/scene/shard_model.hpp"

namespace crushform::gl {
namespace {

/// The X and Z of four corners for each mesh slot, in a shard of size 1: a die, a wedge, a sliver and so on.
constexpr std::array<std::array<float, 8>, shard_mesh_slots> outlines{{
    {-0.4F, -0.4F, -0.35F, 0.4F, 0.4F, 0.35F, 0.4F, -0.35F},
    {-0.5F, -0.35F, 0.0F, 0.6F, 0.5F, -0.3F, 0.1F, -0.4F},
    {-0.8F, 0.0F, 0.1F, 0.2F, 0.8F, 0.05F, -0.1F, -0.18F},
    {-0.5F, -0.3F, -0.2F, 0.35F, 0.25F, 0.3F, 0.55F, -0.3F},
    {-0.6F, 0.0F, 0.2F, 0.4F, 0.5F, 0.0F, 0.2F, -0.35F},
    {-0.55F, -0.25F, -0.3F, 0.25F, 0.6F, 0.3F, 0.3F, -0.25F},
}};

} // namespace

Model shard_model(std::span<const Shard> shards) {
    Mesh mesh{.name = "shards", .material = 0};
    for (const Shard& shard : shards) {
        const std::size_t slot = static_cast<std::size_t>(shard.slot) % outlines.size();
        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        for (std::size_t corner = 0; corner < 4; ++corner) {
            const Vec3 local{outlines[slot][2 * corner], 0.0F, outlines[slot][2 * corner + 1]};
            mesh.positions.push_back(shard.pose.apply(local * shard.size_m));
            // Broken glass is white at a fractured edge, and dark green through its thickness.
            mesh.colors.push_back(corner <= slot % 3 ? Vec4{1.0F} : Vec4{0.12F, 0.3F, 0.28F, 0.8F});
        }
        mesh.indices.insert(mesh.indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
    }
    Model model{
        .materials = {{.base_color = {0.72F, 0.92F, 0.92F, 0.9F}, .roughness = 0.1F, .alpha_mode = AlphaMode::blend}}};
    model.meshes.push_back(std::move(mesh));
    return model;
}

} // namespace crushform::gl
