#include "gl/scene/materials.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace crushform::gl {
namespace {

constexpr std::array map_is_srgb{true, false, false, false, true};
constexpr int largest_texture = 4096;

/// Bilinear. Where it shrinks an image to less than half, it skips texels.
Image resize(const Image& image, glm::ivec2 size) {
    Image resized{.width = size.x, .height = size.y};
    resized.rgba.reserve(static_cast<std::size_t>(size.x) * size.y * 4);
    const glm::ivec2 last{image.width - 1, image.height - 1};
    const auto texel = [&](glm::ivec2 at) {
        at = glm::min(at, last);
        const std::uint8_t* bytes = &image.rgba[(static_cast<std::size_t>(at.y) * image.width + at.x) * 4];
        return Vec4{bytes[0], bytes[1], bytes[2], bytes[3]};
    };
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const Vec2 place = glm::max((Vec2{x, y} + 0.5F) * Vec2{last + 1} / Vec2{size} - 0.5F, 0.0F);
            const glm::ivec2 at{place};
            const Vec2 part = place - Vec2{at};
            const Vec4 color = glm::mix(glm::mix(texel(at), texel({at.x + 1, at.y}), part.x),
                                        glm::mix(texel({at.x, at.y + 1}), texel(at + 1), part.x), part.y);
            for (int channel = 0; channel < 4; ++channel) {
                resized.rgba.push_back(static_cast<std::uint8_t>(std::lround(color[channel])));
            }
        }
    }
    return resized;
}

/// A software driver compiles a shader again for each kind of texture that it meets. So all are of one kind:
/// sides that are powers of two, with mips, repeating. The shader does the other ways of wrapping.
Object upload(const Image& image, bool srgb) {
    const auto side = [](int texels) {
        const auto power = static_cast<int>(std::bit_ceil(static_cast<unsigned>(texels)));
        return std::clamp(power, 2, std::min(largest_texture, max_texture_size()));
    };
    const glm::ivec2 size{side(image.width), side(image.height)};
    const Image resized = size == glm::ivec2{image.width, image.height} ? Image{} : resize(image, size);
    Object texture = make_texture(size, srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, GL_LINEAR,
                                  (resized.rgba.empty() ? image : resized).rgba.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_REPEAT);
    return texture;
}

/// As the shaders' `map_sampling` has it.
std::array<Vec3, 3> sampling_of(const Texture& texture) {
    const float cosine = std::cos(texture.rotation_rad);
    const float sine = std::sin(texture.rotation_rad);
    return {Vec3{cosine * texture.scale.x, sine * texture.scale.y, texture.offset.x},
            Vec3{-sine * texture.scale.x, cosine * texture.scale.y, texture.offset.y},
            Vec3{static_cast<int>(texture.wrap_u), static_cast<int>(texture.wrap_v),
                 texture.image < 0 ? -1 : texture.uv_set}};
}

Shader choose_shader(const Material& material) {
    if (is_translucent(material)) {
        return Shader::translucent;
    }
    return material.alpha_mode == AlphaMode::mask ? Shader::masked : Shader::opaque;
}

} // namespace

Materials::Materials(const Model& model) : materials_{Material{.base_color = {0.6F, 0.6F, 0.6F, 1.0F}}} {
    materials_.insert(materials_.end(), model.materials.begin(), model.materials.end());
    const Image white{.width = 1, .height = 1, .rgba = {255, 255, 255, 255}};
    for (const Material& material : materials_) {
        shaders_.push_back(choose_shader(material));
        has_clear_coat_ = has_clear_coat_ || (material.clear_coat > 0.0F && !is_translucent(material));
        has_emission_ = has_emission_ || material.emissive != Vec3{0.0F};
        const auto maps = maps_of(material);
        for (std::size_t map = 0; map < maps.size(); ++map) {
            const int image = maps[map]->image;
            if (const auto [entry, is_new] = textures_.try_emplace({image, map_is_srgb[map]}); is_new) {
                entry->second = upload(image < 0 ? white : model.images[image], map_is_srgb[map]);
            }
        }
    }
}

void Materials::bind_color_map(int index, Program& program) const {
    const Texture& texture = at(index).base_color_texture;
    bind_texture(Unit::material, textures_.at({texture.image, true}));
    program.set("map_sampling", sampling_of(texture));
    program.set("has_map", texture.image >= 0 ? 1 : 0);
}

void Materials::bind(int index, Program& program) const {
    const Material& material = at(index);
    const auto maps = maps_of(material);
    std::array<Vec3, 3 * map_is_srgb.size()> sampling{};
    for (std::size_t map = 0; map < maps.size(); ++map) {
        const Texture& texture = *maps[map];
        bind_texture(static_cast<Unit>(map), textures_.at({texture.image, map_is_srgb[map]}));
        std::ranges::copy(sampling_of(texture), sampling.begin() + 3 * map);
    }
    program.set("map_sampling", sampling);

    program.set("material.metallic", material.metallic);
    program.set("material.roughness", material.roughness);
    program.set("material.emissive", material.emissive);
    program.set("material.clear_coat", material.clear_coat);
    program.set("material.clear_coat_roughness", material.clear_coat_roughness);
    program.set("material.transmission", material.transmission);
    program.set("material.normal_scale", material.normal_scale);
    program.set("material.alpha_cutoff", material.alpha_mode == AlphaMode::mask ? material.alpha_cutoff : 0.0F);
    program.set("material.blends", material.alpha_mode == AlphaMode::blend ? 1 : 0);
    program.set("material.glow", glow());
    // Where a model marks its paint with a clear coat, the rest is trim. Otherwise anything may be paint.
    program.set("material.painted", material.clear_coat > 0.0F || !has_clear_coat_ ? 1 : 0);
}

} // namespace crushform::gl
