#pragma once

#include "jolt/patch.hpp"

#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/ShapeFilter.h>

#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace crushform::jolt::detail {

/// Slower approaches are never crashes.
inline constexpr float least_crash_speed_mps = 1.0F;

/// What is remembered of a contact from the last step, while a collider may be deep in the other body.
struct Overlap {
    JPH::Vec3 normal;
    /// How far the colliders overlap along it.
    float depth_m = 0.0F;
    /// While metal is yielding, the crash keeps its direction.
    bool yielding = false;
};

/// The friction of a collision, whose points are relative to the first body's center of mass; none to ignore it.
using FrictionOf = std::function<std::optional<float>(const JPH::CollideShapeResult&)>;

struct PatchSearch {
    /// The span of time to look through, from the movers' poses.
    float from_s = 0.0F;
    float to_s = 0.0F;
    std::optional<Overlap> overlap;
    /// Whether to look at slow contacts too.
    bool finds_rest = false;
    /// Whether points are moved from the colliders to the dented bodies.
    bool follows_dents = true;
    const JPH::ShapeFilter* shape_filter = nullptr;
    /// Whether that filter has to see each pair of pieces.
    bool filters_pieces = false;
    FrictionOf friction;
};

/// The normal of a collision's face, turned toward `side`. A round shape has none.
std::optional<JPH::Vec3> face_normal(const JPH::CollideShapeResult::Face& face, JPH::Vec3Arg side);

/// Adds the faces at which two bodies touch within a span of time. Gaps are as of time 0, and the nearest patch is
/// first.
void find_patches(Mover& first, Mover& second, const PatchSearch& search, std::vector<Patch>& patches);

/// A point of one of Jolt's manifolds.
struct HeardPoint {
    /// From the first body's center of mass.
    JPH::Vec3 arm;
    JPH::Vec3 normal;
    float gap_m;
};

/// The same from what Jolt has already found, between the colliders.
void gather_patches(Mover& first, Mover& second, std::span<const HeardPoint> heard, float friction,
                    std::vector<Patch>& patches);

} // namespace crushform::jolt::detail
