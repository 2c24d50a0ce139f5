#include "jolt/berth.hpp"

namespace crushform::jolt::detail {
namespace {

/// A corner may go this far inward, which lets the part tip out.
constexpr float play_m = 0.04F;
/// A part that leaves sideways is ushered out this fast and far, so that it falls beside the body's bulge.
constexpr float ushering_mps = 0.7F;
constexpr float most_ushered_m = 0.3F;

} // namespace

Berth::Berth(std::span<const Vec3> points, const JPH::Body& part, const JPH::Body& vehicle, JPH::Vec3Arg outward)
    : outward_(vehicle.GetRotation().Conjugated() * outward) {
    const JPH::Vec3 center{part.GetCenterOfMassPosition() - vehicle.GetCenterOfMassPosition()};
    middle_m_ = center.Dot(outward) - play_m;
    corners_.reserve(points.size());
    for (const Vec3& point : points) {
        const JPH::Vec3 arm = to_jolt(point) - part.GetShape()->GetCenterOfMass();
        corners_.push_back({arm, (center + part.GetRotation() * arm).Dot(outward) - play_m});
    }
}

void Berth::touch(const Mover& part, const JPH::Body& vehicle, JPH::Vec3Arg gravity, float reach_m, float dt_s,
                  HullTouches& touches) {
    const JPH::Vec3 outward = vehicle.GetRotation() * outward_;
    const float sideways = 1 - std::abs(outward.Dot(gravity.NormalizedOr(JPH::Vec3::sZero())));
    const float speed_mps = ushered_m_ < most_ushered_m ? ushering_mps * sideways : 0.0F;
    const JPH::Vec3 center{part.center - vehicle.GetCenterOfMassPosition()};
    for (const Corner& corner : corners_) {
        const JPH::Vec3 arm = part.rotation * corner.arm;
        if (const float depth_m = corner.least_m - (center + arm).Dot(outward); depth_m > -reach_m) {
            touches.push_back({arm, outward, velocity_of(vehicle).at(center + arm), depth_m, true});
        }
    }
    if (const float depth_m = middle_m_ + ushered_m_ - center.Dot(outward); depth_m > -reach_m) {
        touches.push_back(
            {JPH::Vec3::sZero(), outward, velocity_of(vehicle).at(center) + outward * speed_mps, depth_m, true});
    }
    ushered_m_ += speed_mps * dt_s;
}

} // namespace crushform::jolt::detail
