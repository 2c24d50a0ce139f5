#pragma once

#include "core/kernel/kernel.hpp"
#include "core/rig/tables.hpp"

#include <memory_resource>

namespace crushform::detail {

/// What one tire has thrown since the body's last update.
struct Spray {
    Dose dose;
    bool in_reverse = false;
};

/// Lists where the sprays, one for each wheel, and the weather land.
void list_sources(const Exposure& exposure, std::span<const Spray> sprays, const Dose& weather,
                  std::pmr::vector<Weathering::Source>& sources);

/// The dirt around each node. It is outside the hash.
class Dirt {
public:
    explicit Dirt(std::pmr::memory_resource* memory) : amounts(memory), freshness(memory) {}

    [[nodiscard]] bool empty() const { return amounts.empty(); }
    void clear();
    /// Makes room for a grid's nodes, if it is empty. Follow what is then set by `drop_if_clean`.
    void open(const Grid& grid, bool by_freshness);
    void drop_if_clean();

    /// Each returns whether a texel of the atlases changed.
    bool update(const Kernel& kernel, const RigTables& rig, std::span<const Weathering::Source> sources,
                const Vec4& cleared, bool by_freshness);
    bool edit(const RigTables& rig, const DirtEdit& edit, bool by_freshness);

    [[nodiscard]] Vec4 at(int index) const { return Vec4{units(index)} * (1 / full_dirt); }
    void set(int index, const Vec4& channels);
    [[nodiscard]] glm::u8vec4 texel(int index) const {
        return glm::u8vec4{(units(index) + (1 << (dirt_fine_bits - 1))) >> dirt_fine_bits};
    }
    [[nodiscard]] Freshness freshness_texel(int index) const {
        return freshness.empty() ? first_freshness : freshness[index];
    }
    [[nodiscard]] DirtAmounts side(const RigTables& rig, Zone side) const;

    /// A plane for each channel, up to `full_dirt`. Empty while the body is clean.
    std::pmr::vector<std::int16_t> amounts;
    /// By node index, and empty unless the layers stack by it.
    std::pmr::vector<Freshness> freshness;
    /// Of each channel, at any node.
    Vec4 most{0.0F};

private:
    [[nodiscard]] glm::ivec4 units(int index) const {
        const std::size_t size = amounts.size() / dirt_channel_count;
        const std::int16_t* first = amounts.data() + index;
        return {first[0], first[size], first[2 * size], first[3 * size]};
    }

    std::uint8_t updates_ = 0;
};

} // namespace crushform::detail
