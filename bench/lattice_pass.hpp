#pragma once

#include <crushform/damage.hpp>
#include <crushform/rig.hpp>

#include <cstdint>
#include <vector>

namespace crushform::bench {

/// The least that any lattice method does for a hit, as a floor: one vector pass that pushes every node by a falloff,
/// and one that packs the nodes into texels. It solves nothing, and keeps no cell from turning inside out.
class LatticePass {
public:
    explicit LatticePass(const LatticeDef& lattice);

    void dent(const Impact& impact, float depth_m);
    void repair();
    [[nodiscard]] bool is_dented() const;

private:
    std::array<std::vector<float>, 3> rest_;
    std::array<std::vector<float>, 3> moved_;
    std::vector<std::uint32_t> texels_;
};

} // namespace crushform::bench
