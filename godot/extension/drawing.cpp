// Textures and shader parameters.

#include "core.hpp"

namespace crushform::godot {
namespace {

/// As many floats as the shader's `cf_data` has.
template <std::size_t Count>
std::array<float, 32> padded(const std::array<float, Count>& data) {
    std::array<float, 32> all{};
    std::ranges::copy(data, all.begin());
    return all;
}

int slot_at(const AtlasSettings& atlas, int x, int y) {
    return y / atlas.slot_height * (atlas.width / atlas.slot_width) + x / atlas.slot_width;
}

/// The whole of each slot and layer that has changed.
std::vector<Variant> take_slots(Core& core) {
    const AtlasSettings& atlas = core.world.settings().values().atlas;
    std::vector<Variant> changed;
    for (const AtlasPatch& patch : core.world.take_atlas_patches()) {
        const int slot = slot_at(atlas, patch.x, patch.y);
        const std::size_t texel_size = patch.layer == AtlasLayer::scratches ? 2 : 4;
        std::vector<std::byte>& texels = core.slots[{slot, patch.layer}];
        texels.resize(texel_size * atlas.slot_width * atlas.slot_height);
        for (int row = 0; row < patch.height; ++row) {
            const int first = (patch.y % atlas.slot_height + row) * atlas.slot_width + patch.x % atlas.slot_width;
            std::memcpy(&texels[texel_size * first], &patch.texels[texel_size * patch.width * row],
                        texel_size * patch.width);
        }
        Fields image;
        image.put("slot", slot)
            .put("layer", patch.layer)
            .put("width", atlas.slot_width)
            .put("height", atlas.slot_height);
        changed.push_back(image.put("texels", texels).dictionary());
    }
    return changed;
}

/// The slot is -1 for none. It is a texture of its own, so its origin is taken out of the data.
Fields lattice_of(Core& core, BodyId body, int part) {
    DeformData data =
        core.world.deform_data(body, Mat4{1.0F}, part == -1 ? part : core.checked(body, &RigDef::parts, part));
    int slot = -1;
    if (data[12] >= 0) {
        slot = slot_at(core.world.settings().values().atlas, static_cast<int>(data[12]), static_cast<int>(data[13]));
        data[12] = data[13] = 0.0F;
    }
    const DirtStacking stacking = core.world.dirt_stacking();
    return Fields{}
        .put("slot", slot)
        .put("data", padded(data))
        .put("order", stacking.base)
        .put("by_freshness", stacking.by_freshness);
}

Fields shards_of(Core& core, BodyId body, int pane) {
    const ShardBurst burst = core.world.shards(body, core.checked(body, &RigDef::panes, pane));
    Fields each;
    each.put("system", std::string{burst.system}).put("center", burst.center).put("half_along", burst.half_along);
    each.put("half_across", burst.half_across).put("normal", burst.normal).put("speed_mps", burst.speed_mps);
    return each.put("count", burst.count).put("size_m", burst.size_m).put("seed", burst.seed);
}

} // namespace

void add_drawing_methods(Methods& methods) {
    methods.add("take_slots", take_slots);
    methods.add("lattice", lattice_of);
    methods.add("shards", shards_of);
    methods.add("glass_data", [](Core& core, BodyId body, int pane) {
        return core.world.glass_data(body, core.checked(body, &RigDef::panes, pane));
    });
    methods.add("wheel_pose", [](Core& core, BodyId body, int wheel) {
        return core.world.wheel(body, core.checked(body, &RigDef::wheels, wheel)).pose;
    });
    methods.add("tire_data", [](Core& core, BodyId body, int wheel) {
        return core.world.tire_data(body, core.checked(body, &RigDef::wheels, wheel));
    });
    methods.add("wheel_data", [](Core& core, BodyId body, int wheel) {
        return core.world.wheel_data(body, core.checked(body, &RigDef::wheels, wheel));
    });
    methods.add("set_slot_priority",
                [](Core& core, BodyId body, int priority) { core.world.set_slot_priority(body, priority); });
    methods.add("set_viewpoint", [](Core& core, const Vec3& position, const Mat4& world_to_clip) {
        core.world.set_viewpoints(std::array{Viewpoint{position, world_to_clip}});
    });
}

} // namespace crushform::godot
