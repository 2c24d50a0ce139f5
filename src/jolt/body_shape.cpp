#include "jolt/body_shape.hpp"

#include "jolt/convert.hpp"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

#include <algorithm>
#include <utility>

namespace crushform::jolt {
namespace {

using ShapeRef = JPH::RefConst<JPH::Shape>;

ShapeRef placed(const Vec3& position, JPH::QuatArg rotation, const JPH::Shape* shape) {
    return new JPH::RotatedTranslatedShape{to_jolt(position), rotation, shape};
}

ShapeRef make_round(float half_height_m, float radius_m) {
    if (half_height_m > 0) {
        return new JPH::CapsuleShape{half_height_m, radius_m};
    }
    return new JPH::SphereShape{radius_m};
}

ShapeRef make_piece(const ColliderPiece& piece, float least_inner_radius_m) {
    if (PieceShape::suits(piece)) {
        return new PieceShape{piece, least_inner_radius_m};
    }
    if (piece.kind == ColliderKind::box || piece.kind == ColliderKind::hull) {
        return make_hull(piece.points);
    }
    const Vec3 half_axis = (piece.points.back() - piece.points.front()) / 2.0F;
    return placed(piece.points.front() + half_axis, JPH::Quat::sFromTo(JPH::Vec3::sAxisY(), to_jolt(half_axis)),
                  make_round(glm::length(half_axis), piece.radius_m));
}

ShapeRef make_authored(const ColliderDef& def) {
    if (def.kind == ColliderKind::box) {
        return new JPH::BoxShape{to_jolt(def.half_extents), 0.0F};
    }
    if (def.kind == ColliderKind::hull) {
        return make_hull(def.points);
    }
    return make_round(def.kind == ColliderKind::capsule ? def.half_height_m : 0.0F, def.radius_m);
}

/// Null if there is nothing in it.
ShapeRef make_compound(const JPH::StaticCompoundShapeSettings& settings, JPH::Vec3Arg center_of_mass) {
    const JPH::ShapeSettings::ShapeResult result = settings.Create();
    if (!result.IsValid()) {
        return nullptr;
    }
    return new JPH::OffsetCenterOfMassShape{result.Get(), center_of_mass - result.Get()->GetCenterOfMass()};
}

} // namespace

ShapeRef authored_shape(const Rig& rig, const Vec3& center_of_mass) {
    JPH::StaticCompoundShapeSettings compound;
    for (const ColliderDef& def : rig.def().colliders) {
        compound.AddShape(to_jolt(def.pose.position), to_jolt(def.pose.rotation).Normalized(), make_authored(def));
    }
    return make_compound(compound, to_jolt(center_of_mass));
}

ShapeRef piece_shape(const ColliderPiece& piece) {
    return make_piece(piece, 0.0F);
}

BodyShape::BodyShape(ShapeRef undamaged)
    : undamaged_{std::move(undamaged)}, present_(undamaged_), inner_radius_m_(present_.shape->GetInnerRadius()) {}

BodyShape::Version BodyShape::assemble(const Collider& collider) {
    std::swap(known_, earlier_);
    known_.clear();
    JPH::StaticCompoundShapeSettings compound;
    compound.mSubShapes.reserve(collider.pieces.size());
    std::vector<const PieceShape*> hulls;
    hulls.reserve(collider.pieces.size());
    for (const ColliderPiece& piece : collider.pieces) {
        const auto found = std::ranges::lower_bound(earlier_, piece.key, {}, &Known::key);
        const bool is_known = found != earlier_.end() && found->key == piece.key;
        known_.push_back({piece.key, is_known ? found->shape : make_piece(piece, inner_radius_m_)});
        compound.AddShape(JPH::Vec3::sZero(), JPH::Quat::sIdentity(), known_.back().shape);
        hulls.push_back(PieceShape::from(known_.back().shape));
    }
    earlier_.clear();
    std::ranges::sort(known_, {}, &Known::key);
    const JPH::Vec3 center_of_mass = undamaged_.shape->GetCenterOfMass();
    Version version{make_compound(compound, center_of_mass)};
    if (version.shape != nullptr && std::ranges::count(hulls, nullptr) == 0) {
        version.pieces = std::make_shared<const detail::PieceSet>(std::move(hulls), center_of_mass);
    }
    return version;
}

void BodyShape::start_from(const Collider& authored) {
    if (Version version = assemble(authored); version.pieces != nullptr) {
        present_ = undamaged_ = std::move(version);
    }
}

void BodyShape::build(const Collider& collider) {
    // Letting go of the shape before last here keeps that work off the game's thread.
    retired_ = {};
    if (collider.authored) {
        known_.clear();
    }
    next_ = collider.authored ? undamaged_ : assemble(collider);
}

void BodyShape::commit() {
    if (next_.shape != nullptr) {
        retired_ = std::exchange(present_, std::exchange(next_, {}));
    }
}

} // namespace crushform::jolt
