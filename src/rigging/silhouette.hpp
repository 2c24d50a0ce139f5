#pragma once

#include "rigging/teardown.hpp"

namespace crushform::rigging {

/// A side view, as the lowest and highest surface in each of many slices from the tail to the nose.
class Silhouette {
public:
    static constexpr int slices = 96;

    /// Sees only the surface at least `least_reach` from the plane x = 0.
    Silhouette(const Teardown& teardown, const Group& group, float least_reach = 0.0F);

    [[nodiscard]] const Bounds& bounds() const { return bounds_; }
    [[nodiscard]] float step() const { return bounds_.size().z / slices; }
    [[nodiscard]] float z(int slice) const { return bounds_.min.z + (static_cast<float>(slice) + 0.5F) * step(); }
    /// Empty where the slice meets nothing.
    [[nodiscard]] const Bounds& slice(int index) const { return slices_[index]; }
    [[nodiscard]] float top(int index) const { return glm::max(slices_[index].max.y, bounds_.min.y); }

private:
    Bounds bounds_;
    std::array<Bounds, slices> slices_;
};

/// Where the hood and the trunk meet the cabin, and the height at which its windows start.
struct Cabin {
    float front_z = 0.0F;
    float rear_z = 0.0F;
    float belt_y = 0.0F;
};

/// Cuts the roof line where three convex pieces fit it best.
Cabin find_cabin(const Silhouette& silhouette);

} // namespace crushform::rigging
