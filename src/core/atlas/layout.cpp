#include "core/atlas/layout.hpp"

namespace crushform::detail {

int slot_count(const AtlasSettings& atlas) {
    return (atlas.width / atlas.slot_width) * (atlas.height / atlas.slot_height);
}

glm::ivec2 slot_origin(const AtlasSettings& atlas, int slot) {
    const int columns = atlas.width / atlas.slot_width;
    return {slot % columns * atlas.slot_width, slot / columns * atlas.slot_height};
}

bool same_layout(const AtlasSettings& first, const AtlasSettings& second) {
    return first.width == second.width && first.height == second.height && first.slot_width == second.slot_width &&
           first.slot_height == second.slot_height;
}

Status check_fit(const AtlasSettings& atlas, const RigDef& rig) {
    const LatticeDef& lattice = rig.lattice;
    if (lattice.along * lattice.up <= atlas.slot_width && lattice.across <= atlas.slot_height) {
        return {};
    }
    const auto by = [](int first, int second) { return std::to_string(first) + " x " + std::to_string(second); };
    return Error{"rig \"" + rig.name + "\": its lattice of " + by(lattice.along, lattice.up) + " x " +
                 std::to_string(lattice.across) + " nodes needs a slot of " +
                 by(lattice.along * lattice.up, lattice.across) + " texels, but a slot is " +
                 by(atlas.slot_width, atlas.slot_height) +
                 "; use fewer nodes, or raise atlas.slot_width and atlas.slot_height"};
}

DeformData make_deform_data(const AtlasSettings& atlas, int slot, LayerSet layers, const Grid& grid,
                            const Mat4& mesh_to_body) {
    const auto shows = [&](AtlasLayer layer) { return slot != no_slot && (layers & bit_of(layer)) != 0; };
    DeformData data{};
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 4; ++column) {
            data[4 * row + column] =
                (mesh_to_body[column][row] - (column == 3 ? grid.origin[row] : 0.0F)) / grid.cell[row];
        }
        data[15 + row] = shows(AtlasLayer::dents) ? grid.range[row] / grid.cell[row] : 0.0F;
    }
    const Vec2 origin = slot == no_slot ? Vec2{-1.0F} : Vec2{slot_origin(atlas, slot)};
    data[12] = origin.x;
    data[13] = origin.y;
    data[14] = static_cast<float>(grid.counts.x + 256 * grid.counts.y + 65536 * grid.counts.z +
                                  (shows(AtlasLayer::scratches) ? 128 : 0) + (shows(AtlasLayer::dirt) ? 32768 : 0));
    return data;
}

} // namespace crushform::detail
