#pragma once

#include <crushform/math.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

/// A model as plain arrays: what an importer gives, the rigger reads and a renderer draws.
/// Indices into a model's lists are -1 for none.
namespace crushform {

/// Eight bits each of red, green, blue and straight alpha, top row first.
struct Image {
    std::string name;
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgba;
    /// The PNG or JPEG file that the pixels came from, if any, which spares an export from compressing them again.
    /// Clear it when you change the pixels.
    std::vector<std::byte> encoded;
};

enum class Wrap { repeat, clamp, mirror };

/// How a material samples an image. As in glTF, UV (0, 0) is the image's top left corner.
struct Texture {
    int image = -1;
    /// 0 reads `Mesh::uvs`, 1 reads `Mesh::second_uvs`.
    int uv_set = 0;
    /// UVs are scaled, rotated and offset, in that order, as by KHR_texture_transform.
    Vec2 scale{1.0F};
    float rotation_rad = 0.0F;
    Vec2 offset{0.0F};
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
};

enum class AlphaMode { opaque, mask, blend };

/// glTF's metallic-roughness material with clear coat and transmission. Colors are linear.
struct Material {
    std::string name;
    Vec4 base_color{1.0F};
    float metallic = 0.0F;
    float roughness = 0.5F;
    Vec3 emissive{0.0F};
    float clear_coat = 0.0F;
    float clear_coat_roughness = 0.0F;
    float transmission = 0.0F;
    float normal_scale = 1.0F;
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5F;
    bool double_sided = false;
    Texture base_color_texture;
    Texture metallic_roughness_texture;
    Texture normal_texture;
    Texture occlusion_texture;
    Texture emissive_texture;
};

/// A named place in the model's hierarchy. A parent comes before its children.
struct Node {
    std::string name;
    int parent = -1;
    /// The node's pivot and axes in model space, parents included. Meshes are already placed by it.
    Mat4 transform{1.0F};
    /// The file's custom properties for this node, such as glTF's `extras`, as text.
    struct Property {
        std::string key;
        std::string value;
    };
    std::vector<Property> properties;
};

/// Counter-clockwise triangles of one material, in model space.
struct Mesh {
    std::string name;
    int node = -1;
    int material = -1;
    std::vector<Vec3> positions;
    std::vector<std::uint32_t> indices;
    /// Each of these is empty or has one entry for each position.
    std::vector<Vec3> normals;
    std::vector<Vec2> uvs;
    std::vector<Vec2> second_uvs;
    std::vector<Vec4> colors;
    /// How far each vertex faces outside, where dirt and scratches can reach it: 0 in the cabin, 1 on the paint. The
    /// rigger fills it in. Empty, the whole mesh is outside.
    std::vector<float> outside;
};

struct Model {
    std::string name;
    std::vector<Node> nodes;
    std::vector<Mesh> meshes;
    std::vector<Material> materials;
    std::vector<Image> images;
};

} // namespace crushform
