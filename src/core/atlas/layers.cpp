#include "core/atlas/layers.hpp"

namespace crushform::detail {

void Layers::reset(const Grid& grid) {
    dents.reset(grid);
    is_dented = false;
    dented = {};
    scratches.texels.clear();
    dirt.clear();
}

void Layers::copy_from(const Layers& other) {

    dents.copy_from(other.dents);
    is_dented = other.is_dented;
    dented = other.dented;
    scratches = other.scratches;
    dirt = other.dirt;
}

void Layers::copy_onto(const Grid& grid, const Layers& other) {
    const Grid& from = other.dents.grid();
    const auto copy = [&](auto& planes, const auto& others) {
        const std::size_t count = others.size() / from.plane_size();
        planes.assign(count * grid.plane_size(), {});
        for (std::size_t plane = 0; plane < count; ++plane) {
            copy_plane(from, &others[plane * from.plane_size()], grid, &planes[plane * grid.plane_size()]);
        }
    };
    dents.copy_onto(grid, other.dents);
    is_dented = other.is_dented;
    dented = grid.all();
    copy(scratches.texels, other.scratches.texels);
    copy(dirt.amounts, other.dirt.amounts);
    copy(dirt.freshness, other.dirt.freshness);
    dirt.most = other.dirt.most;
}

void Layers::reserve(const AtlasSettings& atlas, const DirtSettings& dirt_settings) {
    const int nodes = atlas.slot_height * round_up_to_lanes(atlas.slot_width);
    dents.reserve(atlas.slot_height, atlas.slot_width);
    scratches.texels.reserve(nodes);
    dirt.amounts.reserve(dirt_channel_count * nodes);
    dirt.freshness.reserve(stacks_by_freshness(dirt_settings) ? nodes : 0);
}

LayerSet Layers::shown(const Culled& culled, const DirtSettings& settings) const {
    const auto bit = [](bool shows, AtlasLayer layer) { return shows ? bit_of(layer) : 0U; };
    const bool shows_dirt = !dirt.empty() && !culled.dirt;
    return bit(is_dented && !culled.dents, AtlasLayer::dents) |
           bit(!scratches.empty() && !culled.dents, AtlasLayer::scratches) | bit(shows_dirt, AtlasLayer::dirt) |
           bit(shows_dirt && stacks_by_freshness(settings), AtlasLayer::freshness);
}

} // namespace crushform::detail
