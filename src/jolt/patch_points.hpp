#pragma once

#include "jolt/patch_search.hpp"
#include "jolt/scratch.hpp"

namespace crushform::jolt::detail {

/// Collisions whose normals have a greater cosine (50°) are one patch, as the two slopes of a notch are.
inline constexpr float same_patch = 0.64F;

/// Both bodies at one moment, with the first's center of mass at the origin.
struct Moment {
    float time_s;
    std::array<JPH::Quat, 2> rotations;
    JPH::Vec3 second_center;

    Moment(const Mover& first, const Mover& second, float at_s)
        : time_s(at_s), rotations{first.rotation_after(at_s), second.rotation_after(at_s)},
          second_center(JPH::Vec3{second.center - first.center} +
                        (second.velocity.linear - first.velocity.linear) * at_s) {}

    [[nodiscard]] JPH::Mat44 first_transform(JPH::Vec3Arg shift) const {
        return JPH::Mat44::sRotationTranslation(rotations[0], shift);
    }
    [[nodiscard]] JPH::Mat44 second_transform() const {
        return JPH::Mat44::sRotationTranslation(rotations[1], second_center);
    }
};

/// Takes the collisions of two bodies' pieces at one moment, and makes patches of their points.
class PatchPoints {
public:
    /// The first body was moved by `shift` while the collisions were found.
    PatchPoints(Mover& first, Mover& second, const Moment& moment, JPH::Vec3Arg shift, bool follows_dents);

    /// Adds the points at which its faces are within reach of each other, and returns the least gap between the dented
    /// bodies at those. A collision without faces is one point.
    float add(const JPH::CollideShapeResult& collision, float reach_m, bool is_pruned = false);

    /// `friction_of` is asked about the nearest collision of each.
    void make_patches(const std::optional<Overlap>& overlap, const FrictionOf& friction_of,
                      std::vector<Patch>& patches);

private:
    /// One collision of two convex pieces.
    struct Piece {
        std::array<JPH::Vec3, 2> deepest;
        JPH::Vec3 normal;
        /// The second body's, unless that is a vehicle.
        std::optional<JPH::Vec3> face;
        std::array<JPH::SubShapeID, 2> ids;
        /// Its run of the points, and the nearest of those.
        std::size_t begin = 0;
        std::size_t end = 0;
        float gap_m = FLT_MAX;
        std::array<JPH::Vec3, 2> collider_arms{};
    };

    [[nodiscard]] JPH::Vec3 crash_normal(const Patch& patch, const Piece& nearest,
                                         const std::optional<Overlap>& overlap) const;
    /// Takes the pieces that face the same way as `nearest` out of the list.
    Patch take_patch(const Piece& nearest, const std::optional<Overlap>& overlap);

    std::array<Mover*, 2> movers_;
    const Moment& moment_;
    JPH::Vec3 shift_;
    bool follows_dents_;
    Scratch<28672> scratch_;
    std::pmr::vector<Piece> pieces_{&scratch_};
    std::pmr::vector<PatchPoint> points_{&scratch_};
};

} // namespace crushform::jolt::detail
