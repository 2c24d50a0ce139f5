#pragma once

#include "gl/device/programs.hpp"

#include <crushform/model.hpp>

#include <map>

namespace crushform::gl {

inline bool is_translucent(const Material& material) {
    return material.transmission > 0.0F || material.alpha_mode == AlphaMode::blend;
}

/// A material's maps, in the order of their texture units.
inline std::array<const Texture*, 5> maps_of(const Material& material) {
    return {&material.base_color_texture, &material.metallic_roughness_texture, &material.normal_texture,
            &material.occlusion_texture, &material.emissive_texture};
}

/// A model's materials, with their textures on the device. Index -1 is a default material.
class Materials {
public:
    explicit Materials(const Model& model);

    [[nodiscard]] const Material& at(int index) const { return materials_[index + 1]; }
    /// The program that draws a material.
    [[nodiscard]] Shader shader(int index) const { return shaders_[index + 1]; }
    /// Sets all but its base color.
    void bind(int index, Program& program) const;
    void bind_color_map(int index, Program& program) const;
    /// The share of its own color that a lit lamp gives off.
    [[nodiscard]] float glow() const { return has_emission_ ? 0.0F : 0.8F; }

private:
    std::vector<Material> materials_;
    std::vector<Shader> shaders_;
    /// By image, and by whether it is read as sRGB. Image -1 is white.
    std::map<std::pair<int, bool>, Object> textures_;
    bool has_clear_coat_ = false;
    bool has_emission_ = false;
};

} // namespace crushform::gl
