#include "rigging/outside/cabin.hpp"

#include <glm/ext/scalar_constants.hpp>

#include <algorithm>
#include <cmath>

namespace crushform::rigging {

Cabin::Cabin(const Mesh& body, const Bounds& bounds) : bounds_(bounds) {
    for (int i = 0; i < direction_count; ++i) {
        const float angle = 2.0F * glm::pi<float>() * static_cast<float>(i) / direction_count;
        directions_[i] = {std::sin(angle), std::cos(angle)};
    }
    for (Reaches& slice : slices_) {
        slice.fill(-1e9F);
    }
    const float thickness = bounds.size().z / slice_count;
    for (std::size_t i = 0; i < body.indices.size(); ++i) {
        const auto [a, b] =
            std::minmax({body.positions[body.indices[i]], body.positions[body.indices[i % 3 == 2 ? i - 2 : i + 1]]},
                        [](const Vec3& p, const Vec3& q) { return p.z < q.z; });
        for (int slice = slice_at(a.z), last = slice_at(b.z); slice <= last; ++slice) {
            const float z = bounds.min.z + (static_cast<float>(slice) + 0.5F) * thickness;
            if (a.z <= z && z < b.z) {
                const Vec2 point{glm::mix(a, b, (z - a.z) / (b.z - a.z))};
                for (int d = 0; d < direction_count; ++d) {
                    slices_[slice][d] = std::max(slices_[slice][d], glm::dot(point, directions_[d]));
                }
            }
        }
    }
    // A roof is long, unlike an aerial or a light bar.
    std::array<int, slice_count> by_height{};
    for (int i = 0; i < slice_count; ++i) {
        by_height[i] = i;
    }
    std::ranges::stable_sort(by_height, std::greater{}, [&](int slice) { return slices_[slice][0]; });
    const int roof = by_height[slice_count / 10];
    roof_y_ = slices_[roof][0];
    first_ = run_out(roof, -1);
    last_ = run_out(roof, 1);
}

int Cabin::slice_at(float z) const {
    return std::clamp(static_cast<int>((z - bounds_.min.z) / bounds_.size().z * slice_count), 0, slice_count - 1);
}

/// Follows the roof, and then the pillars for as long as they fall steeply.
int Cabin::run_out(int from, int step) const {
    const float least_fall = 0.28F * bounds_.size().z / slice_count;
    int slice = from;
    for (int next = from + step; next >= 0 && next < slice_count; slice = next, next += step) {
        const float top = slices_[next][0];
        if (top < 0.55F * roof_y_ || (top < 0.85F * roof_y_ && slices_[slice][0] - top < least_fall)) {
            break;
        }
    }
    return slice;
}

std::array<Vec3, 6> Cabin::probes() const {
    std::array<Vec3, 6> probes{};
    for (int i = 0; i < std::ssize(probes); ++i) {
        const int row = i / 2;
        const float slice =
            glm::mix(static_cast<float>(first_), static_cast<float>(last_ + 1), 0.4F + 0.1F * static_cast<float>(row));
        probes[i] = glm::clamp(Vec3{(i % 2 == 0 ? 0.08F : -0.08F) * bounds_.size().x, 0.75F * roof_y_,
                                    bounds_.min.z + slice / slice_count * bounds_.size().z},
                               bounds_.min, bounds_.max);
    }
    return probes;
}

bool Cabin::holds(const Vec3& point) const {
    const int slice = slice_at(point.z);
    if (slice < first_ || slice > last_) {
        return false;
    }
    const float skin_m = 0.02F * bounds_.size().x;
    for (int d = 0; d < direction_count; ++d) {
        if (glm::dot(Vec2{point}, directions_[d]) > slices_[slice][d] - skin_m) {
            return false;
        }
    }
    return true;
}

} // namespace crushform::rigging
