#pragma once

#include "jolt/piece_set.hpp"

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

    /// Makes the undamaged shape again from a body's authored pieces, as one that is quicker to collide.
    void start_from(const Collider& authored);

    /// The shape of the body's present collider.
    [[nodiscard]] const JPH::RefConst<JPH::Shape>& shape() const { return present_.shape; }
    /// Its pieces, which that shape keeps alive. Null unless they are all hulls.
    [[nodiscard]] const std::shared_ptr<const detail::PieceSet>& pieces() const { return present_.pieces; }

    void build(const Collider& collider) override;
    void commit() override;

private:
    struct Version {
        JPH::RefConst<JPH::Shape> shape;
        std::shared_ptr<const detail::PieceSet> pieces;
    };
    struct Known {
        std::uint64_t key;
        JPH::RefConst<JPH::Shape> shape;
    };

    Version assemble(const Collider& collider);

    Version undamaged_;
    Version present_;
    Version next_;
    Version retired_;
    float inner_radius_m_;
    /// The shapes of the latest build's pieces, in order of key, and room for those of the build before.
    std::vector<Known> known_;
    std::vector<Known> earlier_;
};

} // namespace crushform::jolt
