#pragma once

#include "assets/gltf/document.hpp"
#include "assets/import/skin.hpp"

namespace crushform::assets::gltf {

struct Primitive {
    /// In its own space, with no name, node or material. Points and lines give no triangles.
    Mesh mesh;
    /// Empty unless the node has a skin.
    std::vector<Skin::Weight> weights;
};

/// `morph_weights` is the list that poses the morph targets; `joint_count` is 0 without a skin.
Primitive read_primitive(Document& document, const Field& primitive, const Field& morph_weights,
                         std::size_t joint_count);

} // namespace crushform::assets::gltf
