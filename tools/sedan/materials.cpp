#include "materials.hpp"

namespace sedan {

std::vector<crushform::Material> make_materials() {
    std::vector<crushform::Material> materials{
        {.name = "paint",
         .base_color = {0.52F, 0.018F, 0.022F, 1},
         .metallic = 0.55F,
         .roughness = 0.36F,
         .clear_coat = 1.0F,
         .clear_coat_roughness = 0.04F},
        {.name = "trim_gloss_black", .base_color = {0.008F, 0.008F, 0.009F, 1}, .roughness = 0.15F},
        {.name = "plastic_black", .base_color = {0.012F, 0.012F, 0.013F, 1}, .roughness = 0.7F},
        {.name = "underbody", .base_color = {0.022F, 0.022F, 0.024F, 1}, .roughness = 0.9F},
        {.name = "chrome", .base_color = {0.82F, 0.83F, 0.85F, 1}, .metallic = 1.0F, .roughness = 0.18F},
        {.name = "alloy", .base_color = {0.72F, 0.73F, 0.75F, 1}, .metallic = 0.85F, .roughness = 0.33F},
        {.name = "steel", .base_color = {0.2F, 0.2F, 0.21F, 1}, .metallic = 0.9F, .roughness = 0.48F},
        {.name = "tire", .base_color = {0.02F, 0.02F, 0.021F, 1}, .roughness = 0.78F},
        {.name = "glass", .base_color = {0.5F, 0.6F, 0.6F, 1}, .roughness = 0.02F, .transmission = 1.0F},
        {.name = "headlight_housing",
         .base_color = {0.06F, 0.065F, 0.075F, 1},
         .metallic = 1.0F,
         .roughness = 0.25F,
         .clear_coat = 1.0F},
        {.name = "headlight_led", .base_color = {0.9F, 0.9F, 0.9F, 1}, .roughness = 0.2F, .emissive = {0.9F, 0.95F, 1}},
        {.name = "taillight_lens", .base_color = {0.06F, 0.002F, 0.004F, 1}, .roughness = 0.15F, .clear_coat = 1.0F},
        {.name = "taillight_led",
         .base_color = {0.6F, 0.01F, 0.01F, 1},
         .roughness = 0.2F,
         .emissive = {1, 0.03F, 0.02F}},
        {.name = "amber", .base_color = {0.9F, 0.3F, 0.01F, 1}, .roughness = 0.2F},
        {.name = "plastic_red", .base_color = {0.16F, 0.003F, 0.005F, 1}, .roughness = 0.3F},
        {.name = "license_plate", .roughness = 0.45F, .base_color_texture = {.image = 0}},
        {.name = "interior_leather", .base_color = {0.3F, 0.22F, 0.15F, 1}, .roughness = 0.6F},
        {.name = "interior_trim", .base_color = {0.04F, 0.04F, 0.044F, 1}, .roughness = 0.75F},
    };
    // A crash shows the back of any sheet.
    for (crushform::Material& material : materials) {
        material.double_sided = true;
    }
    return materials;
}

} // namespace sedan
