#pragma once

#include "assets/gltf/document.hpp"

namespace crushform::assets::gltf {

/// Adds the document's materials to the model in their order, with the images that they use.
void read_materials(ImportJob& job, Document& document);

} // namespace crushform::assets::gltf
