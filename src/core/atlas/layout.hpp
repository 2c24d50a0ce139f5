#pragma once

#include <crushform/atlas.hpp>
#include <crushform/settings.hpp>

#include "core/atlas/layers.hpp"

/// Where slots lie in the atlas, and how a mesh is told of its own.
namespace crushform::detail {

inline constexpr int no_slot = -1;

int slot_count(const AtlasSettings& atlas);
glm::ivec2 slot_origin(const AtlasSettings& atlas, int slot);
bool same_layout(const AtlasSettings& first, const AtlasSettings& second);

Status check_fit(const AtlasSettings& atlas, const RigDef& rig);

DeformData make_deform_data(const AtlasSettings& atlas, int slot, LayerSet layers, const Grid& grid,
                            const Mat4& mesh_to_body);

} // namespace crushform::detail
