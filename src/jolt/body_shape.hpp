#pragma once

#include <crushform/collider.hpp>

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Collision/Shape/Shape.h>

#include <unordered_map>

namespace crushform::jolt {

/// A rig's colliders as they were authored, with the center of mass at a point of body space. Null if it has none.
JPH::RefConst<JPH::Shape> authored_shape(const Rig& rig, const Vec3& center_of_mass);

/// One convex piece by itself.
JPH::RefConst<JPH::Shape> piece_shape(const ColliderPiece& piece);

/// Keeps one body's Jolt shape in step with its collider: give it to `BodyOptions::shape_builder`. Every shape is in
/// body space and has the same center of mass, so it can be set on the Jolt body without a change of mass.
class BodyShape final : public ShapeBuilder {
public:
    /// `undamaged` is the shape at the start and after a full repair: the game's own, or `authored_shape`. It must
    /// not be null, and its center of mass is the one that is kept.
    explicit BodyShape(JPH::RefConst<JPH::Shape> undamaged);

    /// The shape of the body's present collider.
    [[nodiscard]] const JPH::RefConst<JPH::Shape>& shape() const { return present_; }

    void build(const Collider& collider) override;
    void commit() override;

private:
    JPH::RefConst<JPH::Shape> undamaged_;
    JPH::RefConst<JPH::Shape> present_;
    JPH::RefConst<JPH::Shape> next_;
    /// The shapes of the latest build's pieces, by key.
    std::unordered_map<std::uint64_t, JPH::RefConst<JPH::Shape>> pieces_;
};

} // namespace crushform::jolt
