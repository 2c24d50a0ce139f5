#include "c/call.hpp"

namespace crushform::c {

inline void twin(Export& each, CfAtlasPatch& c, const AtlasPatch& own) {
    each(c.layer, own.layer)(c.x, own.x)(c.y, own.y)(c.width, own.width)(c.height, own.height);
    each.list(c.texels, c.size, own.texels);
}

void twin(Export& each, Is<CfDeformData, CfGlassData, CfTireData, CfWheelData> auto& c, const auto& own) {
    each(c.values, own);
}

inline void twin(Export& each, CfDirtStacking& c, const DirtStacking& own) {
    each(c.base, own.base)(c.by_freshness, own.by_freshness);
}

inline void twin(Import& each, const CfViewpoint& c, Viewpoint& own) {
    each(c.position, own.position)(c.world_to_clip, own.world_to_clip);
}

inline void twin(Export& each, CfCulled& c, const Culled& own) {
    each(c.dents, own.dents)(c.dirt, own.dirt);
}

namespace {

Mat4 read_placement(Call& call, const CfMat4* mesh_to_body) {
    return mesh_to_body != nullptr ? call.value<Mat4>(*mesh_to_body, "mesh_to_body") : Mat4{1.0F};
}

} // namespace
} // namespace crushform::c

using namespace crushform;
using namespace crushform::c;

CfResult cf_world_take_atlas_patches(CfWorld world, const CfAtlasPatch** patches, size_t* count) {
    WorldCall call{__func__, world};
    return call.lend(patches, count, call.arena(&WorldObject::patch_arena),
                     [&] { return call.world().take_atlas_patches(); });
}

CfResult cf_world_rebuild_atlas(CfWorld world) {
    WorldCall call{__func__, world};
    return call.run([&] { call.world().rebuild_atlas(); });
}

CfResult cf_body_get_deform_data(CfBody body, int32_t part, const CfMat4* mesh_to_body, CfDeformData* data) {
    BodyCall call{__func__, body};
    return call.get(data, &World::deform_data, read_placement(call, mesh_to_body), call.part(part, true));
}

CfResult cf_body_get_glass_data(CfBody body, int32_t pane, const CfMat4* mesh_to_body, CfGlassData* data) {
    BodyCall call{__func__, body};
    return call.get(data, &World::glass_data, call.pane(pane), read_placement(call, mesh_to_body));
}

CfResult cf_body_get_tire_data(CfBody body, int32_t wheel, const CfMat4* mesh_to_body, CfTireData* data) {
    BodyCall call{__func__, body};
    return call.get(data, &World::tire_data, call.wheel(wheel), read_placement(call, mesh_to_body));
}

CfResult cf_body_get_wheel_data(CfBody body, int32_t wheel, CfWheelData* data) {
    BodyCall call{__func__, body};
    return call.get(data, &World::wheel_data, call.wheel(wheel));
}

CfResult cf_world_get_dirt_stacking(CfWorld world, CfDirtStacking* stacking) {
    WorldCall call{__func__, world};
    return call.give(stacking, [&] { return call.world().dirt_stacking(); });
}

CfResult cf_body_set_slot_priority(CfBody body, int32_t priority) {
    return BodyCall{__func__, body}.change(&World::set_slot_priority, priority);
}

CfResult cf_world_set_viewpoints(CfWorld world, const CfViewpoint* viewpoints, size_t count) {
    WorldCall call{__func__, world};
    if (call.ok()) {
        call.take("viewpoints", [&](Import& each) { each.list(viewpoints, count, call.object->viewpoints); });
    }
    return call.run([&] { call.world().set_viewpoints(call.object->viewpoints); });
}

CfResult cf_body_get_culled(CfBody body, CfCulled* culled) {
    return BodyCall{__func__, body}.get(culled, &World::culled);
}
