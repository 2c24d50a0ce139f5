#include "assets/export/builder.hpp"
#include "assets/export/layout.hpp"
#include "assets/images.hpp"
#include "assets/mend.hpp"
#include "assets/text.hpp"

#include <crushform/assets.hpp>

#include <glm/matrix.hpp>

#include <algorithm>
#include <map>
#include <stdexcept>
#include <tuple>

namespace crushform::assets {
namespace {

using gltf::Json;

constexpr int vertex_target = 34962;
constexpr int index_target = 34963;

template <int N, typename T>
Json numbers(const glm::vec<N, T>& vector) {
    Json list = Json::array();
    for (int i = 0; i < N; ++i) {
        list.push_back(vector[i]);
    }
    return list;
}

int wrap_code(Wrap wrap) {
    return wrap == Wrap::clamp ? gltf::wrap_clamp : wrap == Wrap::mirror ? gltf::wrap_mirror : gltf::wrap_repeat;
}

/// Throws `std::runtime_error` at what glTF cannot hold.
class GlbWriter {
public:
    explicit GlbWriter(const Model& model) : model_(model) {}

    std::vector<std::byte> write() {
        for (const Material& material : model_.materials) {
            add_material(material);
        }
        Json scene{{"name", valid_utf8(model_.name)}};
        for (const ExportNode& node : lay_out_nodes(model_)) {
            const int index = add_node(node);
            (node.parent < 0 ? scene["nodes"] : out_.document()["nodes"][node.parent]["children"]).push_back(index);
        }
        for (std::size_t i = 0; i < model_.nodes.size(); ++i) {
            for (const auto& [key, value] : model_.nodes[i].properties) {
                out_.document()["nodes"][i]["extras"][valid_utf8(key)] = valid_utf8(value);
            }
        }
        out_.document()["scene"] = out_.add("scenes", std::move(scene));
        return out_.finish();
    }

private:
    Json& extension(Json& owner, const char* name) {
        out_.use_extension(name);
        return owner["extensions"][name];
    }

    int add_image(const Image& image) {
        const ImageFormat format = image_format(image.encoded);
        int view = 0;
        if (format == ImageFormat::png || format == ImageFormat::jpeg) {
            view = out_.add_view(image.encoded);
        } else if (const auto png = compress_png(image, Compression::fast)) {
            view = out_.add_view(*png);
        } else {
            throw std::runtime_error{png.error().message};
        }
        return out_.add("images", {{"name", valid_utf8(image.name)},
                                   {"bufferView", view},
                                   {"mimeType", format == ImageFormat::jpeg ? "image/jpeg" : "image/png"}});
    }

    int texture_index(const Texture& texture) {
        if (!images_.contains(texture.image)) {
            images_[texture.image] = add_image(model_.images[texture.image]);
        }
        const std::tuple key{texture.image, texture.wrap_u, texture.wrap_v};
        if (!textures_.contains(key)) {
            const int sampler =
                out_.add("samplers", {{"wrapS", wrap_code(texture.wrap_u)}, {"wrapT", wrap_code(texture.wrap_v)}});
            textures_[key] = out_.add("textures", {{"source", images_[texture.image]}, {"sampler", sampler}});
        }
        return textures_[key];
    }

    void set_texture(Json& owner, const char* key, const Texture& texture) {
        if (texture.image < 0) {
            return;
        }
        Json& info = owner[key];
        info["index"] = texture_index(texture);
        info["texCoord"] = texture.uv_set;
        if (texture.scale != Vec2{1.0F} || texture.rotation_rad != 0.0F || texture.offset != Vec2{0.0F}) {
            Json& transform = extension(info, "KHR_texture_transform");
            transform["scale"] = numbers(texture.scale);
            transform["rotation"] = texture.rotation_rad;
            transform["offset"] = numbers(texture.offset);
        }
    }

    void add_material(Material material) {
        mend_material(material);
        Json out{{"name", valid_utf8(material.name)}, {"doubleSided", material.double_sided}};
        Json& pbr = out["pbrMetallicRoughness"];
        pbr["baseColorFactor"] = numbers(material.base_color);
        pbr["metallicFactor"] = material.metallic;
        pbr["roughnessFactor"] = material.roughness;
        set_texture(pbr, "baseColorTexture", material.base_color_texture);
        set_texture(pbr, "metallicRoughnessTexture", material.metallic_roughness_texture);
        set_texture(out, "normalTexture", material.normal_texture);
        set_texture(out, "occlusionTexture", material.occlusion_texture);
        set_texture(out, "emissiveTexture", material.emissive_texture);
        if (material.normal_texture.image >= 0) {
            out["normalTexture"]["scale"] = material.normal_scale;
        }
        if (material.alpha_mode == AlphaMode::mask) {
            out["alphaMode"] = "MASK";
            out["alphaCutoff"] = material.alpha_cutoff;
        } else if (material.alpha_mode == AlphaMode::blend) {
            out["alphaMode"] = "BLEND";
        }
        const float strength = std::max({1.0F, material.emissive.r, material.emissive.g, material.emissive.b});
        out["emissiveFactor"] = numbers(material.emissive / strength);
        if (strength > 1.0F) {
            extension(out, "KHR_materials_emissive_strength")["emissiveStrength"] = strength;
        }
        if (material.clear_coat > 0.0F) {
            Json& coat = extension(out, "KHR_materials_clearcoat");
            coat["clearcoatFactor"] = material.clear_coat;
            coat["clearcoatRoughnessFactor"] = material.clear_coat_roughness;
        }
        if (material.transmission > 0.0F) {
            extension(out, "KHR_materials_transmission")["transmissionFactor"] = material.transmission;
        }
        out_.add("materials", std::move(out));
    }

    /// glTF requires every attribute that a material reads, and no gap in the UV sets.
    void supply_attributes(Mesh& mesh) const {
        int uv_sets = mesh.second_uvs.empty() ? 0 : 2;
        if (mesh.material >= 0) {
            const Material& material = model_.materials[mesh.material];
            for (const auto slot : texture_slots) {
                if ((material.*slot).image >= 0) {
                    uv_sets = std::max(uv_sets, (material.*slot).uv_set > 0 ? 2 : 1);
                }
            }
            if (material.normal_texture.image >= 0) {
                mesh.normals.resize(mesh.positions.size(), Vec3{0.0F});
            }
        }
        if (uv_sets > 0) {
            mesh.uvs.resize(mesh.positions.size(), Vec2{0.0F});
        }
        if (uv_sets > 1 && mesh.second_uvs.empty()) {
            mesh.second_uvs = mesh.uvs;
        }
    }

    template <typename Floats>
    void add_attribute(Json& primitive, const char* name, const std::vector<Floats>& values) {
        if (!values.empty()) {
            const auto bytes = std::as_bytes(std::span{values});
            primitive["attributes"][name] = out_.add_floats(bytes, bytes.size() / values.size() / sizeof(float));
            out_.document()["bufferViews"].back()["target"] = vertex_target;
        }
    }

    int add_mesh(const ExportNode& node) {
        Mesh mesh = model_.meshes[node.mesh];
        transform_mesh(mesh, glm::inverse(node.transform));
        if (!has_finite_positions(mesh)) {
            throw std::runtime_error{"mesh " + in_quotes(mesh.name) + " lies too far from its node"};
        }
        supply_attributes(mesh);
        mend_normals(mesh);
        mend_surface(mesh);
        Bounds bounds;
        for (const Vec3& position : mesh.positions) {
            bounds.include(position);
        }

        Json primitive;
        add_attribute(primitive, "POSITION", mesh.positions);
        out_.document()["accessors"].back()["min"] = numbers(bounds.min);
        out_.document()["accessors"].back()["max"] = numbers(bounds.max);
        add_attribute(primitive, "NORMAL", mesh.normals);
        add_attribute(primitive, "TEXCOORD_0", mesh.uvs);
        add_attribute(primitive, "TEXCOORD_1", mesh.second_uvs);
        add_attribute(primitive, "COLOR_0", mesh.colors);
        add_attribute(primitive, "_OUTSIDE", mesh.outside);
        primitive["indices"] = out_.add_accessor(std::as_bytes(std::span{mesh.indices}), gltf::Component::uint32,
                                                 mesh.indices.size(), "SCALAR");
        out_.document()["bufferViews"].back()["target"] = index_target;
        if (mesh.material >= 0) {
            primitive["material"] = mesh.material;
        }
        Json out{{"name", node.name}};
        out["primitives"].push_back(std::move(primitive));
        return out_.add("meshes", std::move(out));
    }

    int add_node(const ExportNode& node) {
        const ExportNode identity;
        Json out{{"name", node.name}};
        if (node.translation != identity.translation) {
            out["translation"] = numbers(node.translation);
        }
        if (node.rotation != identity.rotation) {
            out["rotation"] = numbers(glm::dvec4{node.rotation.x, node.rotation.y, node.rotation.z, node.rotation.w});
        }
        if (node.scale != identity.scale) {
            out["scale"] = numbers(node.scale);
        }
        if (node.mesh >= 0) {
            out["mesh"] = add_mesh(node);
        }
        return out_.add("nodes", std::move(out));
    }

    const Model& model_;
    gltf::Builder out_;
    std::map<int, int> images_;
    std::map<std::tuple<int, Wrap, Wrap>, int> textures_;
};

Error export_error(const Model& model, const std::string& cause) {
    return {"model " + in_quotes(model.name) + " cannot be written as GLB: " + cause};
}

} // namespace
} // namespace crushform::assets

namespace crushform {

Result<std::vector<std::byte>> encode_glb(const Model& model) try {
    if (const Status sound = assets::check_model(model); !sound) {
        return assets::export_error(model, sound.error().message);
    }
    return assets::GlbWriter{model}.write();
} catch (const std::exception& failure) {
    return assets::export_error(model, failure.what());
}

} // namespace crushform
