#pragma once

#include <crushform/model.hpp>

#include <array>

namespace crushform::rigging {

/// The space under the roof, with its windows and floor taken as closed whether the model has them or not: the convex
/// outline of each slice across the body, from the foot of the windshield to that of the rear window.
class Cabin {
public:
    /// `body` lies within `bounds`, in body space, and should have no mirrors.
    Cabin(const Mesh& body, const Bounds& bounds);

    /// Places at about the height of the occupants' heads.
    [[nodiscard]] std::array<Vec3, 6> probes() const;
    /// Whether a point lies well within it. The roof and the underside do not, whatever stands out from them.
    [[nodiscard]] bool holds(const Vec3& point) const;

private:
    static constexpr int slice_count = 64;
    static constexpr int direction_count = 24;
    /// How far a slice reaches in each direction, starting with up.
    using Reaches = std::array<float, direction_count>;

    [[nodiscard]] int slice_at(float z) const;
    [[nodiscard]] int run_out(int from, int step) const;

    Bounds bounds_;
    std::array<Vec2, direction_count> directions_{};
    std::array<Reaches, slice_count> slices_{};
    float roof_y_ = 0.0F;
    int first_ = 0;
    int last_ = 0;
};

} // namespace crushform::rigging
