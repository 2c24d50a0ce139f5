#include "core/saving/mark_chunks.hpp"

#include "core/lattice/blending.hpp"
#include "core/saving/compression.hpp"

namespace crushform::detail {
namespace {

/// `byte_of` takes a plane and a node's index.
template <typename ByteOf>
Bytes write_planes(const Grid& grid, int planes, ByteOf byte_of) {
    Bytes raw;

    for (int plane = 0; plane < planes; ++plane) {
        grid.for_each_node([&](const glm::ivec3& node) {
            const int index = grid.index(node);
            raw.push_back(static_cast<std::byte>(byte_of(plane, index) -
                                                 (node.z > 0 ? byte_of(plane, index - grid.steps().z) : 0)));
        });
    }
    return compress(raw, 1);
}

/// The planes of a chunk, read by rest position.
class Planes {
public:
    Planes(const Grid& grid, int planes, std::span<const std::byte> bytes)
        : grid_(grid), values_(planes * grid.plane_size()) {
        Bytes raw(planes * grid.counts.x * grid.row_length);
        is_valid_ = decompress(bytes, raw);
        auto next = raw.begin();

        for (int plane = 0; plane < planes; ++plane) {
            grid.for_each_node([&](const glm::ivec3& node) {
                const int at = plane * grid.plane_size() + grid.index(node);
                values_[at] = static_cast<std::uint8_t>(std::to_integer<int>(*next++) +
                                                        (node.z > 0 ? values_[at - grid.steps().z] : 0));
            });
        }
    }

    [[nodiscard]] bool is_valid() const { return is_valid_; }
    [[nodiscard]] std::uint8_t at(int plane, const Vec3& rest) const {
        return values_[plane * grid_.plane_size() + nearest_node(grid_, rest)];
    }

private:
    const Grid& grid_;
    std::vector<std::uint8_t> values_;
    bool is_valid_ = false;
};

bool read_scratches(const Planes& planes, const Grid& grid, Scratches& scratches) {
    bool is_valid = planes.is_valid();
    grid.for_each_node([&](const glm::ivec3& node) {
        if (const Scratches::Texel texel{planes.at(0, grid.rest(node)), planes.at(1, grid.rest(node))};
            texel.coverage > 0) {
            scratches.texels.resize(grid.plane_size());
            scratches.texels[grid.index(node)] = texel;
            is_valid = is_valid && texel.direction < Scratches::direction_count;
        }
    });
    return is_valid;
}

bool read_dirt(const Planes& planes, const RigTables& rig, Dirt& dirt) {
    dirt.open(rig.grid, true);
    bool is_valid = planes.is_valid();
    for (const Exposure::Node& node : rig.exposure.nodes) {
        const Vec3 rest = rig.grid.rest(rig.grid.node_at(node.index));
        Vec4 amounts{0.0F};
        for (int channel = 0; channel < dirt_channel_count; ++channel) {
            amounts[channel] = static_cast<float>(planes.at(channel, rest)) / 255;
            dirt.freshness[node.index][channel] = planes.at(dirt_channel_count + channel, rest);
        }
        is_valid = is_valid && is_ranking(dirt.freshness[node.index]);
        dirt.set(node.index, amounts);
    }
    dirt.drop_if_clean();
    return is_valid;
}

} // namespace

Bytes write_scratches(const Grid& grid, const Scratches& scratches) {
    return write_planes(grid, 2, [&](int plane, int index) {
        return plane == 0 ? scratches.texels[index].coverage : scratches.texels[index].direction;
    });
}

Bytes write_dirt(const Grid& grid, const Dirt& dirt, DirtDetail detail) {
    return write_planes(grid, 2 * dirt_channel_count, [&](int plane, int index) {
        if (plane >= dirt_channel_count) {
            return dirt.freshness_texel(index)[plane - dirt_channel_count];
        }
        const int step = detail == DirtDetail::rough ? 15 : 1;
        return static_cast<std::uint8_t>((dirt.texel(index)[plane] + step / 2) / step * step);
    });
}

bool read_marks(std::span<const Chunk> chunks, const Grid& saved, const RigTables& rig, Layers& layers) {
    const Chunk* scratches = find_chunk(chunks, "SCRA");
    const Chunk* dirt = find_chunk(chunks, "DIRT");
    return (scratches == nullptr || read_scratches({saved, 2, scratches->bytes}, rig.grid, layers.scratches)) &&
           (dirt == nullptr || read_dirt({saved, 2 * dirt_channel_count, dirt->bytes}, rig, layers.dirt));
}

} // namespace crushform::detail
