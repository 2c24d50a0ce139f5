#include "c/call.hpp"

#include <crushform/cooked.hpp>

namespace crushform::c {

inline void twin(Export& each, CfImage& c, const Image& own) {
    std::size_t size = 0;
    each(c.name, own.name)(c.width, own.width)(c.height, own.height);
    each.list(c.rgba, size, own.rgba).list(c.encoded, c.encoded_size, own.encoded);
}

inline void twin(Export& each, CfTexture& c, const Texture& own) {
    each(c.image, own.image)(c.uv_set, own.uv_set)(c.scale, own.scale)(c.offset, own.offset);
    each(c.rotation_rad, own.rotation_rad)(c.wrap_u, own.wrap_u)(c.wrap_v, own.wrap_v);
}

inline void twin(Export& each, CfMaterial& c, const Material& own) {
    each(c.name, own.name)(c.base_color, own.base_color)(c.emissive, own.emissive)(c.metallic, own.metallic);
    each(c.roughness, own.roughness)(c.clear_coat, own.clear_coat)(c.clear_coat_roughness, own.clear_coat_roughness);
    each(c.transmission, own.transmission)(c.normal_scale, own.normal_scale)(c.alpha_cutoff, own.alpha_cutoff);
    each(c.alpha_mode, own.alpha_mode)(c.double_sided, own.double_sided)(c.base_color_texture, own.base_color_texture);
    each(c.metallic_roughness_texture, own.metallic_roughness_texture)(c.normal_texture, own.normal_texture);
    each(c.occlusion_texture, own.occlusion_texture)(c.emissive_texture, own.emissive_texture);
}

inline void twin(Export& each, CfProperty& c, const Node::Property& own) {
    each(c.key, own.key)(c.value, own.value);
}

inline void twin(Export& each, CfNode& c, const Node& own) {
    each(c.name, own.name)(c.parent, own.parent)(c.transform, own.transform);
    each.list(c.properties, c.property_count, own.properties);
}

struct MeshWithRole {
    const Mesh& mesh;
    const MeshRole& role;
};

inline void twin(Export& each, CfMesh& c, const MeshWithRole& both) {
    const Mesh& own = both.mesh;
    std::size_t count = 0;
    each(c.name, own.name)(c.node, own.node)(c.material, own.material);
    each.list(c.positions, c.vertex_count, own.positions).list(c.indices, c.index_count, own.indices);
    each.list(c.normals, count, own.normals).list(c.uvs, count, own.uvs).list(c.second_uvs, count, own.second_uvs);
    each.list(c.colors, count, own.colors).list(c.outside, count, own.outside);
    each(c.wheel, both.role.wheel)(c.part, both.role.part)(c.pane, both.role.pane)(c.light, both.role.light);
    each(c.tire, both.role.tire);
}

namespace {

struct ModelObject final : Object {
    static constexpr Kind kind = Kind::model;

    explicit ModelObject(Vehicle vehicle) : model(std::move(vehicle.model)) {
        std::vector<MeshWithRole> meshes;
        meshes.reserve(model.meshes.size());
        for (std::size_t i = 0; i < model.meshes.size(); ++i) {
            meshes.push_back({model.meshes[i], vehicle.roles[i]});
        }
        Export each{.arena = &arena};
        each(data.name, model.name).list(data.nodes, data.node_count, model.nodes);
        each.list(data.meshes, data.mesh_count, meshes).list(data.materials, data.material_count, model.materials);
        each.list(data.images, data.image_count, model.images);
    }

    Model model;
    Arena arena;
    CfModelData data{};
};

} // namespace
} // namespace crushform::c

using namespace crushform;
using namespace crushform::c;

CfResult cf_model_read_cooked(const void* bytes, size_t size, CfModel* model) {
    Call call{__func__};
    const auto cooked = call.bytes(bytes, size);
    return call.create(model, [&] {
        auto vehicle = read_cooked_vehicle(cooked);
        return call.accept(vehicle) ? std::make_unique<ModelObject>(*std::move(vehicle)) : nullptr;
    });
}

CfResult cf_model_destroy(CfModel model) {
    return Call{__func__}.end<ModelObject>(model);
}

CfResult cf_model_get_data(CfModel model, CfModelData* data) {
    Call call{__func__};
    const auto* object = call.find<ModelObject>(model);
    call.need(data, "data");
    return call.run([&] { *data = object->data; });
}
