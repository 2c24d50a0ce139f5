#include "core/glass/shards.hpp"

#include <algorithm>

namespace crushform::detail {
namespace {

/// Laminated glass keeps most of its shards.
constexpr float tempered_shards_per_m2 = 900.0F;
constexpr float laminated_shards_per_m2 = 60.0F;

void fill_slots(ShardBurst& burst, const std::vector<std::string>& meshes) {
    burst.shares.fill(meshes.empty() ? 1.0F / shard_mesh_slots : 0.0F);
    std::vector<std::string_view> distinct;
    for (const std::string& mesh : meshes) {
        const std::size_t order = std::ranges::find(distinct, mesh) - distinct.begin();
        if (order == distinct.size()) {
            distinct.push_back(mesh);
        }
        const std::size_t slot = order % shard_mesh_slots;
        burst.meshes[slot] = distinct[slot];
        burst.shares[slot] += 1.0F / static_cast<float>(meshes.size());
    }
}

} // namespace

ShardBurst make_shard_burst(const Pane& pane, const PaneDef& def, const Lattice* dents, const Pose& pose,
                            const GlassSettings& settings) {
    const Vec3& normal = *def.normal;
    const Vec3 along = glm::normalize(glm::cross(std::abs(normal.y) < 0.99F ? Vec3{0, 1, 0} : Vec3{0, 0, 1}, normal));
    const Vec3 across = glm::cross(normal, along);
    Bounds box;
    for (const Vec3& rest : def.frame) {
        const Vec3 point = dented(dents, rest);
        box.include({glm::dot(point, along), glm::dot(point, across), glm::dot(point, normal)});
    }
    Hash seed;
    pane.add_to(seed);
    const float area_m2 = box.size().x * box.size().y;
    ShardBurst burst{.system = def.shard_system.empty() ? settings.shard_system : def.shard_system,
                     .center = pose.apply(along * box.center().x + across * box.center().y + normal * box.center().z),
                     .half_along = pose.rotation * along * (box.size().x / 2),
                     .half_across = pose.rotation * across * (box.size().y / 2),
                     .normal = pose.rotation * normal,
                     .speed_mps = 2.5F,
                     .count = 1 + static_cast<int>(std::min(area_m2, 2.0F) *
                                                   (*def.laminated ? laminated_shards_per_m2 : tempered_shards_per_m2)),
                     .size_m = 0.022F,
                     .seed = seed.value()};
    fill_slots(burst, def.shard_meshes);
    return burst;
}

} // namespace crushform::detail
