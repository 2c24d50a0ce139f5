#include "bench/lattice_pass.hpp"

#include <algorithm>

namespace crushform::bench {
namespace {

constexpr std::uint32_t texel_at_rest = 0x808080;

using Plane = float* __restrict;
using RestPlane = const float* __restrict;

void push_nodes(int count, RestPlane rest_x, RestPlane rest_y, RestPlane rest_z, Plane x, Plane y, Plane z, Vec3 point,
                Vec3 push, float per_reach_squared) {
    for (int i = 0; i < count; ++i) {
        const float gap_x = rest_x[i] + x[i] - point.x;
        const float gap_y = rest_y[i] + y[i] - point.y;
        const float gap_z = rest_z[i] + z[i] - point.z;
        const float near = std::max(1.0F - (gap_x * gap_x + gap_y * gap_y + gap_z * gap_z) * per_reach_squared, 0.0F);
        x[i] += push.x * near * near;
        y[i] += push.y * near * near;
        z[i] += push.z * near * near;
    }
}

void pack_nodes(int count, RestPlane x, RestPlane y, RestPlane z, std::uint32_t* __restrict texels) {
    const auto byte = [](float meters) {
        return static_cast<int>(std::min(std::max(128.5F + 127.0F * meters, 0.0F), 255.0F));
    };
    for (int i = 0; i < count; ++i) {
        texels[i] = byte(x[i]) + 256 * byte(y[i]) + 65536 * byte(z[i]);
    }
}

} // namespace

LatticePass::LatticePass(const LatticeDef& lattice)
    : texels_(static_cast<std::size_t>(lattice.across) * lattice.up * lattice.along) {
    const glm::ivec3 counts{lattice.across, lattice.up, lattice.along};
    for (int i = 0; i < std::ssize(texels_); ++i) {
        const glm::ivec3 node{i / (counts.y * counts.z), i % counts.y, i / counts.y % counts.z};
        const Vec3 rest = lattice.bounds.min + lattice.bounds.size() * Vec3{node} / Vec3{counts - 1};
        for (int axis = 0; axis < 3; ++axis) {
            rest_[axis].push_back(rest[axis]);
        }
    }
    repair();
}

void LatticePass::dent(const Impact& impact, float depth_m) {
    const int count = static_cast<int>(texels_.size());
    const float reach_m = 1.0F + 2.0F * depth_m;
    push_nodes(count, rest_[0].data(), rest_[1].data(), rest_[2].data(), moved_[0].data(), moved_[1].data(),
               moved_[2].data(), impact.point, impact.direction * depth_m, 1.0F / (reach_m * reach_m));
    pack_nodes(count, moved_[0].data(), moved_[1].data(), moved_[2].data(), texels_.data());
}

void LatticePass::repair() {
    for (std::vector<float>& plane : moved_) {
        plane.assign(texels_.size(), 0.0F);
    }
    std::ranges::fill(texels_, texel_at_rest);
}

bool LatticePass::is_dented() const {
    return std::ranges::count(texels_, texel_at_rest) < std::ssize(texels_);
}

} // namespace crushform::bench
