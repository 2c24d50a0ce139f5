#pragma once

#include "support/block_car.hpp"

#include <gtest/gtest.h>

#include <initializer_list>
#include <utility>

namespace crushform::test {

inline constexpr float frame_s = 1.0F / 60.0F;
inline constexpr Vec3 nose{0.0F, 0.5F, 2.35F};
inline constexpr Vec3 left_door{0.91F, 0.6F, 0.3F};

inline const std::shared_ptr<const Rig>& shared_block_rig() {
    static const auto rig = block_rig();
    return rig;
}

inline Settings settings_of(std::initializer_list<const char*> lines) {
    std::vector<Assignment> assignments;
    for (const char* line : lines) {
        assignments.push_back(parse_assignment(line));
    }
    Settings settings;
    const Status status = settings.apply(assignments);
    EXPECT_TRUE(status) << status.error().message;
    return settings;
}

/// A block car in a world of its own.
struct OneCar {
    World world;
    BodyId id;

    explicit OneCar(const Settings& settings = {}, const std::shared_ptr<const Rig>& rig = shared_block_rig())
        : world(settings), id(*world.add_body(rig)) {}

    OneCar& dent(const Impact& impact) {
        world.dent(id, impact);
        return *this;
    }
    OneCar& crash(float speed_kmh) { return dent(wall_impact(crash_energy_j(speed_kmh))); }

    [[nodiscard]] float crush_m(Zone zone = Zone::front) const { return world.damage(id, zone).crush_m; }
    [[nodiscard]] std::uint64_t hash() const { return world.state_hash(id); }
    [[nodiscard]] Vec3 moved(const Vec3& rest) const { return world.deform_point(id, rest) - rest; }
    [[nodiscard]] bool is_intact() const { return hash() == OneCar{}.hash(); }
};

/// Where a node of a rig's lattice rests.
inline Vec3 node_rest(const Rig& rig, const glm::ivec3& node) {
    const LatticeDef& lattice = rig.def().lattice;
    const Vec3 cells{lattice.across - 1, lattice.up - 1, lattice.along - 1};
    return lattice.bounds.min + lattice.bounds.size() * Vec3{node} / cells;
}

/// Every node of a rig's lattice, with X running fastest and Z slowest.
inline std::vector<glm::ivec3> nodes_of(const Rig& rig) {
    const LatticeDef& lattice = rig.def().lattice;
    std::vector<glm::ivec3> nodes;
    nodes.reserve(lattice.across * lattice.up * lattice.along);
    for (int i = 0; i < lattice.across * lattice.up * lattice.along; ++i) {
        nodes.emplace_back(i % lattice.across, i / lattice.across % lattice.up, i / lattice.across / lattice.up);
    }
    return nodes;
}

} // namespace crushform::test
