#include "bench/node_beam.hpp"

#include <algorithm>
#include <cmath>

namespace crushform::bench {
namespace {

constexpr float tick_s = 1.0F / 2000.0F;
constexpr std::array<int, 3> node_counts{5, 5, 16};
constexpr float node_spacing_m = 0.3F;
constexpr float node_kg = 3.75F;
constexpr float beam_n_per_m = 2e6F;
constexpr float beam_ns_per_m = 200.0F;
constexpr float beam_yield_n = 3e4F;

/// Edges, then the diagonals of faces, for as many beams as there are.
constexpr std::array<std::array<int, 3>, 9> beam_ways{
    {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 0}, {0, 1, 1}, {1, 0, 1}, {1, -1, 0}, {0, 1, -1}, {1, 0, -1}}};

std::array<int, 3> place_of(int node) {
    return {node % node_counts[0], node / node_counts[0] % node_counts[1], node / (node_counts[0] * node_counts[1])};
}

} // namespace

NodeBeam::NodeBeam() {
    for (int node = 0; node < nodes; ++node) {
        for (int axis = 0; axis < 3; ++axis) {
            position_[axis][node] = node_spacing_m * static_cast<float>(place_of(node)[axis]) + 0.1F;
        }
    }
    int beam = 0;
    for (const auto& [x, y, z] : beam_ways) {
        for (int node = 0; node < nodes && beam < beams; ++node) {
            const int other = node + x + node_counts[0] * (y + node_counts[1] * z);
            const std::array<int, 3> here = place_of(node);
            if (other >= 0 && other < nodes && place_of(other) == std::array{here[0] + x, here[1] + y, here[2] + z}) {
                from_[beam] = node;
                to_[beam] = other;
                rest_m_[beam++] = node_spacing_m * std::sqrt(static_cast<float>(x * x + y * y + z * z));
            }
        }
    }
}

/// Kept apart from the sums, which may meet in one node, so that the compiler can use vectors here.
void NodeBeam::find_beam_forces() {
    for (int beam = 0; beam < beams; ++beam) {
        const int from = from_[beam];
        const int to = to_[beam];
        const float x = position_[0][to] - position_[0][from];
        const float y = position_[1][to] - position_[1][from];
        const float z = position_[2][to] - position_[2][from];
        const float squared = x * x + y * y + z * z + 1e-12F;
        const float per_length = 1.0F / std::sqrt(squared);
        const float parting_mps =
            ((velocity_[0][to] - velocity_[0][from]) * x + (velocity_[1][to] - velocity_[1][from]) * y +
             (velocity_[2][to] - velocity_[2][from]) * z) *
            per_length;
        const float spring_n = (squared * per_length - rest_m_[beam]) * beam_n_per_m;
        const float borne_n = std::min(std::max(spring_n, -beam_yield_n), beam_yield_n);
        rest_m_[beam] += (spring_n - borne_n) / beam_n_per_m;
        const float per_m = (borne_n + beam_ns_per_m * parting_mps) * per_length;
        pull_[0][beam] = x * per_m;
        pull_[1][beam] = y * per_m;
        pull_[2][beam] = z * per_m;
    }
}

void NodeBeam::sum_node_forces() {
    for (int beam = 0; beam < beams; ++beam) {
        const int from = from_[beam];
        const int to = to_[beam];
        for (int axis = 0; axis < 3; ++axis) {
            const float pull_n = pull_[axis][beam];
            force_[axis][from] += pull_n;
            force_[axis][to] -= pull_n;
        }
    }
}

void NodeBeam::move_nodes() {
    for (int node = 0; node < nodes; ++node) {
        const float sunk_m = std::max(-position_[1][node], 0.0F);
        const float drag = sunk_m > 0 ? beam_ns_per_m : 0.0F;
        force_[1][node] += sunk_m * beam_n_per_m - 9.81F * node_kg;
        for (int axis = 0; axis < 3; ++axis) {
            velocity_[axis][node] += (force_[axis][node] - drag * velocity_[axis][node]) * (tick_s / node_kg);
            position_[axis][node] += velocity_[axis][node] * tick_s;
            force_[axis][node] = 0.0F;
        }
    }
}

void NodeBeam::step(float dt_s) {
    owed_s_ += dt_s;
    while (owed_s_ >= tick_s) {
        find_beam_forces();
        sum_node_forces();
        move_nodes();
        owed_s_ -= tick_s;
    }
}

bool NodeBeam::is_standing() const {
    const auto [lowest_m, highest_m] = std::ranges::minmax(position_[1]);
    const float tall_m = node_spacing_m * static_cast<float>(node_counts[1] - 1);
    return std::abs(lowest_m) < 0.2F && std::abs(highest_m - tall_m) < 0.25F * tall_m;
}

} // namespace crushform::bench
