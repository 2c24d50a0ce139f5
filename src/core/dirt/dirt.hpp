#pragma once

#include "core/dirt/rules.hpp"
#include "core/rig/tables.hpp"

#include <memory_resource>

namespace crushform::detail {

/// What one tire has thrown since the body's last update.
struct Spray {
    Dose dose;
    bool in_reverse = false;
};

/// The dirt around each node. It is outside the hash, so it may be floats.
class Dirt {
public:
    explicit Dirt(std::pmr::memory_resource* memory) : amounts(memory), freshness(memory) {}

    [[nodiscard]] bool empty() const { return amounts.empty(); }
    void clear();

    /// Each returns whether a texel of the atlases changed. `sprays` has one for each wheel.
    bool update(const RigTables& rig, std::span<const Spray> sprays, const Dose& weather, const Vec4& cleared,
                bool by_freshness);
    bool edit(const RigTables& rig, const DirtEdit& edit, bool by_freshness);

    [[nodiscard]] glm::u8vec4 texel(int index) const { return to_bytes(amounts[index]); }
    [[nodiscard]] Freshness freshness_texel(int index) const {
        return freshness.empty() ? first_freshness : freshness[index];
    }
    [[nodiscard]] DirtAmounts side(const RigTables& rig, Zone side) const;

    /// By node index, or empty while the body is clean.
    std::pmr::vector<Vec4> amounts;
    /// The same, and empty unless the layers stack by it.
    std::pmr::vector<Freshness> freshness;
    /// Of each channel, at any node.
    Vec4 most{0.0F};

private:
    static glm::u8vec4 to_bytes(const Vec4& amounts) { return glm::u8vec4{amounts * 255.0F + 0.5F}; }

    /// `change` takes a node's place among the exposed ones, its amounts, and a Vec4 for how much they grew.
    template <typename Change>
    bool change_nodes(const RigTables& rig, bool by_freshness, Change change);
};

} // namespace crushform::detail
