#include "core/dirt/dirt.hpp"

namespace crushform::detail {
namespace {

/// The share of each channel that flies as a tire throws it, and the share that hangs in the air and settles all over.
constexpr Vec4 thrown{0.45F, 1.0F, 1.0F, 1.0F};
constexpr Vec4 misted{0.3F, 0.012F, 0.03F, 0.16F};
constexpr float misted_wash = 0.08F;
/// The share of rain that runs down the sides.
constexpr float running_down = 0.5F;

} // namespace

void Dirt::clear() {
    amounts.clear();
    freshness.clear();
    most = Vec4{0.0F};
}

template <typename Change>
bool Dirt::change_nodes(const RigTables& rig, bool by_freshness, Change change) {
    amounts.resize(rig.grid.plane_size(), Vec4{0.0F});
    freshness.resize(by_freshness ? amounts.size() : 0, first_freshness);
    bool changed = false;
    most = Vec4{0.0F};
    for (std::size_t i = 0; i < rig.exposure.nodes.size(); ++i) {
        const int index = rig.exposure.nodes[i].index;
        const Vec4 before = amounts[index];
        Vec4 grown{0.0F};
        amounts[index] = change(i, before, grown);
        most = glm::max(most, amounts[index]);
        changed = changed || to_bytes(before) != texel(index);
        if (by_freshness) {
            const Freshness order = freshness[index];
            freshen(freshness[index], grown);
            changed = changed || order != freshness[index];
        }
    }
    if (most == Vec4{0.0F}) {
        clear();
    }
    return changed;
}

bool Dirt::update(const RigTables& rig, std::span<const Spray> sprays, const Dose& weather, const Vec4& cleared,
                  bool by_freshness) {
    Dose mist;
    for (const Spray& spray : sprays) {
        mist.add({spray.dose.dirt * misted, spray.dose.wash * misted_wash}, 1.0F / static_cast<float>(sprays.size()));
    }
    const Dose runoff{{0, 0, 0, weather.dirt.w}, weather.wash};
    return change_nodes(rig, by_freshness, [&](std::size_t i, const Vec4& before, Vec4& grown) {
        const Exposure::Node& node = rig.exposure.nodes[i];
        const std::uint8_t* shares = rig.exposure.spray.data() + 2 * sprays.size() * i;
        Dose dose;
        for (std::size_t wheel = 0; wheel < sprays.size(); ++wheel) {
            dose.add(sprays[wheel].dose,
                     static_cast<float>(shares[2 * wheel + (sprays[wheel].in_reverse ? 1 : 0)]) / 255);
        }
        dose.dirt *= thrown;
        dose.add(mist, 1.0F);
        const float sky = static_cast<float>(node.sky) / 255;
        dose.add(weather, sky);
        const bool is_underneath = (node.sides & ~(1U << static_cast<unsigned>(Zone::bottom))) == 0;
        dose.add(runoff, is_underneath ? 0.0F : running_down * (1 - sky));
        grown = dose.dirt;
        return weathered(before, dose, cleared);
    });
}

bool Dirt::edit(const RigTables& rig, const DirtEdit& edit, bool by_freshness) {
    const float blur_m = std::max({rig.grid.cell.x, rig.grid.cell.y, rig.grid.cell.z});
    return change_nodes(rig, by_freshness, [&](std::size_t i, const Vec4& before, Vec4& grown) {
        const Exposure::Node& node = rig.exposure.nodes[i];
        if (edit.place.side && !node.is_on(*edit.place.side)) {
            return before;
        }
        const Vec4 after = edit.applied_to(before, edit.reach(rig.grid.rest(rig.grid.node_at(node.index)), blur_m));
        grown = glm::max(after - before, 0.0F);
        return after;
    });
}

DirtAmounts Dirt::side(const RigTables& rig, Zone side) const {
    return empty() ? DirtAmounts{}
                   : to_amounts(side_mean(rig.outline(side), [&](int index) { return amounts[index]; }));
}

} // namespace crushform::detail
