#pragma once

#include <array>
#include <cstdint>

namespace crushform::bench {

/// A baseline: a car as 400 point masses and 2,500 damped beams that yield, stepped at 2 kHz on level ground. It has no
/// tires, no triangles and no other body to collide with.
class NodeBeam {
public:
    NodeBeam();

    void step(float dt_s);
    /// Whether it is on the ground and still about as tall as it was.
    [[nodiscard]] bool is_standing() const;

private:
    static constexpr int nodes = 400;
    static constexpr int beams = 2500;

    template <int count>
    using Axes = std::array<std::array<float, count>, 3>;

    void find_beam_forces();
    void sum_node_forces();
    void move_nodes();

    alignas(32) Axes<nodes> position_{};
    alignas(32) Axes<nodes> velocity_{};
    alignas(32) Axes<nodes> force_{};
    alignas(32) Axes<beams> pull_{};
    alignas(32) std::array<float, beams> rest_m_{};
    alignas(32) std::array<std::int32_t, beams> from_{};
    alignas(32) std::array<std::int32_t, beams> to_{};
    float owed_s_ = 0.0F;
};

} // namespace crushform::bench
