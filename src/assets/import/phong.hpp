#pragma once

#include "assets/import/job.hpp"

namespace crushform::assets {

/// FBX and OBJ count V from the bottom of an image.
inline Vec2 from_bottom_left(const Vec2& uv) {
    return {uv.x, 1.0F - uv.y};
}

/// The maps that a material names, whether or not they could be read.
struct NamedMaps {
    bool opacity = false;
    bool emissive = false;
};

/// Adds a material whose values and textures are as an FBX or MTL file gives them, turned into what glTF means by them.
int add_phong_material(ImportJob& job, Material material, NamedMaps maps);

} // namespace crushform::assets
