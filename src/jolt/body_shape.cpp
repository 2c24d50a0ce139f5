#include "jolt/body_shape.hpp"

#include "jolt/convert.hpp"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

#include <algorithm>
#include <utility>

namespace crushform::jolt {
namespace {

using ShapeRef = JPH::RefConst<JPH::Shape>;

/// Jolt rounds edges by this. It would cut grooves between the pieces, and have a hull shrunk anew for every query.
constexpr float convex_radius_m = 0.0F;
constexpr float thickening_m = 0.002F;

ShapeRef try_hull(const JPH::Array<JPH::Vec3>& points) {
    JPH::ConvexHullShapeSettings settings{points, convex_radius_m};
    settings.mMaxErrorConvexRadius = convex_radius_m;
    const JPH::ShapeSettings::ShapeResult result = settings.Create();
    // A flat hull is accepted, but has no mass to place a compound by.
    return result.IsValid() && result.Get()->GetVolume() > 0 ? ShapeRef{result.Get().GetPtr()} : nullptr;
}

ShapeRef placed(const Vec3& position, JPH::QuatArg rotation, const JPH::Shape* shape) {
    return new JPH::RotatedTranslatedShape{to_jolt(position), rotation, shape};
}

ShapeRef make_box(const Vec3& half_extents) {
    return new JPH::BoxShape{to_jolt(half_extents),
                             std::min({convex_radius_m, half_extents.x, half_extents.y, half_extents.z})};
}

ShapeRef make_round(float half_height_m, float radius_m) {
    if (half_height_m > 0) {
        return new JPH::CapsuleShape{half_height_m, radius_m};
    }
    return new JPH::SphereShape{radius_m};
}

ShapeRef make_hull(std::span<const Vec3> corners) {
    JPH::Array<JPH::Vec3> points;
    points.reserve(corners.size());
    for (const Vec3& corner : corners) {
        points.push_back(to_jolt(corner));
    }
    if (ShapeRef hull = try_hull(points)) {
        return hull;
    }
    points.clear();
    Bounds bounds;
    for (const Vec3& corner : corners) {
        for (const Vec3& offset : {Vec3{1, 1, 1}, Vec3{1, -1, -1}, Vec3{-1, 1, -1}, Vec3{-1, -1, 1}}) {
            points.push_back(to_jolt(corner + offset * thickening_m));
            bounds.include(corner + offset * thickening_m);
        }
    }
    if (ShapeRef hull = try_hull(points)) {
        return hull;
    }
    return placed(bounds.center(), JPH::Quat::sIdentity(), make_box(bounds.size() / 2.0F));
}

ShapeRef make_piece(const ColliderPiece& piece) {
    if (piece.kind == ColliderKind::box || piece.kind == ColliderKind::hull) {
        return make_hull(piece.points);
    }
    const Vec3 half_axis = (piece.points.back() - piece.points.front()) / 2.0F;
    return placed(piece.points.front() + half_axis, JPH::Quat::sFromTo(JPH::Vec3::sAxisY(), to_jolt(half_axis)),
                  make_round(glm::length(half_axis), piece.radius_m));
}

ShapeRef make_authored(const ColliderDef& def) {
    if (def.kind == ColliderKind::box) {
        return make_box(def.half_extents);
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
    return make_piece(piece);
}

BodyShape::BodyShape(ShapeRef undamaged) : undamaged_(std::move(undamaged)), present_(undamaged_) {}

void BodyShape::build(const Collider& collider) {
    const auto known = std::exchange(pieces_, {});
    if (collider.authored) {
        next_ = undamaged_;
        return;
    }
    JPH::StaticCompoundShapeSettings compound;
    pieces_.reserve(collider.pieces.size());
    for (const ColliderPiece& piece : collider.pieces) {
        const auto found = known.find(piece.key);
        const ShapeRef shape = found != known.end() ? found->second : make_piece(piece);
        pieces_.emplace(piece.key, shape);
        compound.AddShape(JPH::Vec3::sZero(), JPH::Quat::sIdentity(), shape);
    }
    next_ = make_compound(compound, undamaged_->GetCenterOfMass());
}

void BodyShape::commit() {
    if (next_ != nullptr) {
        present_ = std::exchange(next_, nullptr);
    }
}

} // namespace crushform::jolt
