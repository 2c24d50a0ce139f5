#include "jolt/piece_shape.hpp"

#include "jolt/convert.hpp"

#include <Jolt/Geometry/RayAABox.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/ScaleHelpers.h>

#include <algorithm>

namespace crushform::jolt {
namespace {

constexpr std::size_t most_corners = 256;
constexpr float thickening_m = 0.002F;
/// Corners this near a triangle's plane are on one face with it, as in Jolt's hulls.
constexpr float coplanar_m = 0.001F;
constexpr float sliver_m = 0.0015F;
constexpr float least_volume_m3 = 1e-8F;

JPH::Vec3 next_axes(JPH::Vec3Arg vector) {
    return vector.Swizzle<JPH::SWIZZLE_Y, JPH::SWIZZLE_Z, JPH::SWIZZLE_X>();
}

/// With no convex radius, which would cut grooves between pieces and have the hull shrunk anew for every query.
JPH::RefConst<JPH::Shape> try_hull(const JPH::Array<JPH::Vec3>& points) {
    JPH::ConvexHullShapeSettings settings{points, 0.0F};
    settings.mMaxErrorConvexRadius = 0.0F;
    const JPH::ShapeSettings::ShapeResult result = settings.Create();
    // A flat hull is accepted, but has no mass to place a compound by.
    return result.IsValid() && result.Get()->GetVolume() > 0 ? result.Get().GetPtr() : nullptr;
}

class ScaledSupport final : public JPH::ConvexShape::Support {
public:
    ScaledSupport(const PieceShape& shape, JPH::Vec3Arg scale) : shape_(shape), scale_(scale) {}

    [[nodiscard]] JPH::Vec3 GetSupport(JPH::Vec3Arg direction) const override {
        return scale_ * shape_.support(scale_ * direction);
    }
    [[nodiscard]] float GetConvexRadius() const override { return 0.0F; }

private:
    const PieceShape& shape_;
    JPH::Vec3 scale_;
};

struct TriangleWalk {
    JPH::Mat44 transform;
    bool is_mirrored;
    std::size_t next = 0;
};

using Face = JPH::Shape::SupportingFace;

/// The outline of nearly coplanar points, counterclockwise around the normal.
Face outline_of(Face& points, JPH::Vec3Arg normal) {
    const JPH::Vec3 along = (points[1] - points[0]) + normal.Cross(points[1] - points[0]) * 0.01F;
    std::sort(points.begin(), points.end(),
              [&](JPH::Vec3Arg a, JPH::Vec3Arg b) { return a.Dot(along) < b.Dot(along); });
    Face outline;
    const auto add_side = [&](const auto& begin, const auto& end) {
        const JPH::uint start = outline.size();
        for (auto point = begin; point != end; ++point) {
            while (outline.size() >= start + 2 &&
                   (outline.back() - outline[outline.size() - 2]).Cross(*point - outline.back()).Dot(normal) <= 0) {
                outline.pop_back();
            }
            outline.push_back(*point);
        }
        outline.pop_back();
    };
    add_side(points.begin(), points.end());
    add_side(std::reverse_iterator{points.end()}, std::reverse_iterator{points.begin()});
    return outline;
}

} // namespace

JPH::RefConst<JPH::Shape> make_hull(std::span<const Vec3> corners) {
    JPH::Array<JPH::Vec3> points;
    points.reserve(corners.size());
    for (const Vec3& corner : corners) {
        points.push_back(to_jolt(corner));
    }
    if (JPH::RefConst<JPH::Shape> hull = try_hull(points)) {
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
    if (JPH::RefConst<JPH::Shape> hull = try_hull(points)) {
        return hull;
    }
    return new JPH::RotatedTranslatedShape{to_jolt(bounds.center()), JPH::Quat::sIdentity(),
                                           new JPH::BoxShape{to_jolt(bounds.size() / 2.0F), 0.0F}};
}

bool PieceShape::suits(const ColliderPiece& piece) {
    return !piece.indices.empty() && piece.points.size() <= most_corners;
}

PieceShape::PieceShape(const ColliderPiece& piece, float least_inner_radius_m)
    : ConvexShape(sub_type), corner_count_(static_cast<JPH::uint>(piece.points.size())),
      triangles_(piece.indices.size() / 3) {
    for (std::size_t i = 0; i < piece.indices.size(); ++i) {
        triangles_[i / 3][i % 3] = piece.indices[i];
    }
    weigh(piece.points);
    const JPH::uint corner_lanes = (corner_count_ + 3) / 4 * 4;
    const std::size_t normal_lanes = (triangles_.size() + 3) / 4 * 4;
    quads_.resize((corner_lanes + normal_lanes) / 4);
    const auto point = [&](JPH::uint index) { return to_jolt(piece.points[index]) - center_; };
    for (JPH::uint i = 0; i < corner_lanes; ++i) {
        const JPH::Vec3 place = point(std::min(i, corner_count_ - 1));
        quads_[i / 4].set(i % 4, place);
        bounds_.Encapsulate(place);
    }
    float inner_m = bounds_.GetExtent().ReduceMin();
    for (JPH::uint i = 0; i < triangles_.size(); ++i) {
        const auto [a, b, c] = triangles_[i];
        const JPH::Vec3 first = point(b) - point(a);
        const JPH::Vec3 second = point(c) - point(a);
        const JPH::Vec3 area = first.Cross(second);
        if (area.LengthSq() > sliver_m * sliver_m * std::max(first.LengthSq(), second.LengthSq())) {
            const JPH::Vec3 outward = area.Normalized();
            quads_[(corner_lanes + i) / 4].set(i % 4, outward);
            inner_m = std::min(inner_m, outward.Dot(point(a)));
        }
    }
    inner_radius_m_ = std::max({inner_m, least_inner_radius_m, coplanar_m});
}

/// Sums the tetrahedra between the triangles and the first point.
void PieceShape::weigh(std::span<const Vec3> points) {
    const JPH::Vec3 origin = to_jolt(points[0]);
    float six_volumes = 0.0F;
    JPH::Vec3 moment = JPH::Vec3::sZero();
    squares_ = products_ = JPH::Vec3::sZero();
    for (const auto& [first, second, third] : triangles_) {
        const JPH::Vec3 a = to_jolt(points[first]) - origin;
        const JPH::Vec3 b = to_jolt(points[second]) - origin;
        const JPH::Vec3 c = to_jolt(points[third]) - origin;
        const JPH::Vec3 sum = a + b + c;
        const float weight = a.Cross(b).Dot(c);
        six_volumes += weight;
        moment += sum * weight;
        squares_ += (a * a + b * b + c * c + sum * sum) * weight;
        products_ += (a * next_axes(a) + b * next_axes(b) + c * next_axes(c) + sum * next_axes(sum)) * weight;
    }
    volume_m3_ = std::max(six_volumes / 6, least_volume_m3);
    const JPH::Vec3 mean = moment / (24 * volume_m3_);
    center_ = origin + mean;
    squares_ = squares_ / (120 * volume_m3_) - mean * mean;
    products_ = products_ / (120 * volume_m3_) - mean * next_axes(mean);
}

JPH::AABox PieceShape::tight_bounds(JPH::Mat44Arg transform) const {
    const JPH::Mat44 rows = transform.Transposed3x3();
    const std::array axes{Quad{rows.GetAxisX()}, Quad{rows.GetAxisY()}, Quad{rows.GetAxisZ()}};
    JPH::Mat44 low = JPH::Mat44::sZero();
    JPH::Mat44 high = JPH::Mat44::sZero();
    for (JPH::uint axis = 0; axis < 3; ++axis) {
        JPH::Vec4 least = JPH::Vec4::sReplicate(FLT_MAX);
        JPH::Vec4 most = -least;
        for (const Quad& quad : corners()) {
            const JPH::Vec4 along = quad.dot(axes[axis]);
            least = JPH::Vec4::sMin(least, along);
            most = JPH::Vec4::sMax(most, along);
        }
        low.SetColumn4(axis, least);
        high.SetColumn4(axis, most);
    }
    low = low.Transposed();
    high = high.Transposed();
    JPH::AABox bounds;
    for (JPH::uint lane = 0; lane < 4; ++lane) {
        bounds.Encapsulate(JPH::AABox{low.GetColumn3(lane), high.GetColumn3(lane)});
    }
    bounds.Translate(transform.GetTranslation());
    return bounds;
}

JPH::MassProperties PieceShape::GetMassProperties() const {
    const JPH::Vec3 others = next_axes(squares_) + next_axes(next_axes(squares_));
    const JPH::Vec3 off = -products_;
    JPH::MassProperties mass;
    mass.mMass = volume_m3_ * GetDensity();
    mass.mInertia = JPH::Mat44{JPH::Vec4{others.GetX(), off.GetX(), off.GetZ(), 0.0F} * mass.mMass,
                               JPH::Vec4{off.GetX(), others.GetY(), off.GetY(), 0.0F} * mass.mMass,
                               JPH::Vec4{off.GetZ(), off.GetY(), others.GetZ(), 0.0F} * mass.mMass,
                               JPH::Vec4{0.0F, 0.0F, 0.0F, 1.0F}};
    return mass;
}

JPH::Shape::Stats PieceShape::GetStats() const {
    return {sizeof(*this) + quads_.size() * sizeof(Quad) + 3 * triangles_.size(),
            static_cast<JPH::uint>(triangles_.size())};
}

JPH::Vec3 PieceShape::GetSurfaceNormal(const JPH::SubShapeID& /*piece*/, JPH::Vec3Arg point) const {
    JPH::Vec3 best = point.NormalizedOr(JPH::Vec3::sAxisY());
    float highest_m = -FLT_MAX;
    for (JPH::uint i = 0; i < triangles_.size(); ++i) {
        const JPH::Vec3 outward = normal(i);
        if (const float height_m = outward.Dot(point - corner(triangles_[i][0]));
            height_m > highest_m && outward != JPH::Vec3::sZero()) {
            highest_m = height_m;
            best = outward;
        }
    }
    return best;
}

bool PieceShape::CastRay(const JPH::RayCast& ray, const JPH::SubShapeIDCreator& id, JPH::RayCastResult& hit) const {
    // The bounds stand in for slivers.
    float enters = 0.0F;
    float leaves = 0.0F;
    JPH::RayAABox(ray.mOrigin, JPH::RayInvDirection{ray.mDirection}, bounds_.mMin, bounds_.mMax, enters, leaves);
    enters = std::max(enters, 0.0F);
    leaves = std::min(leaves, 1.0F);
    for (JPH::uint i = 0; i < triangles_.size() && enters <= leaves; ++i) {
        const float height_m = normal(i).Dot(ray.mOrigin - corner(triangles_[i][0]));
        const float rise_m = normal(i).Dot(ray.mDirection);
        if (rise_m < 0) {
            enters = std::max(enters, -height_m / rise_m);
        } else if (rise_m > 0) {
            leaves = std::min(leaves, -height_m / rise_m);
        } else if (height_m > 0) {
            return false;
        }
    }
    if (enters > leaves || enters >= hit.mFraction) {
        return false;
    }
    hit.mFraction = enters;
    hit.mSubShapeID2 = id.GetID();
    return true;
}

const JPH::ConvexShape::Support* PieceShape::GetSupportFunction(ESupportMode /*mode*/, SupportBuffer& buffer,
                                                                JPH::Vec3Arg scale) const {
    return new (&buffer) ScaledSupport{*this, scale};
}

void PieceShape::GetSupportingFace(const JPH::SubShapeID& /*piece*/, JPH::Vec3Arg inward, JPH::Vec3Arg scale,
                                   JPH::Mat44Arg transform, SupportingFace& face) const {
    const JPH::uint best = farthest(normals(), -inward * scale);
    const JPH::Vec3 outward = normal(best);
    if (outward == JPH::Vec3::sZero()) {
        return;
    }
    const Quad up{outward};
    const JPH::Vec4 level = JPH::Vec4::sReplicate(outward.Dot(corner(triangles_[best][0])) - coplanar_m);
    Face points;
    for (JPH::uint first = 0; first < corner_count_; first += 4) {
        auto lanes = static_cast<JPH::uint32>(JPH::Vec4::sGreater(quads_[first / 4].dot(up), level).GetTrues());
        for (; lanes != 0 && points.size() + 1 < Face::Capacity; lanes &= lanes - 1) {
            if (const JPH::uint index = first + JPH::CountTrailingZeros(lanes); index < corner_count_) {
                points.push_back(corner(index));
            }
        }
    }
    if (points.size() > 3) {
        points = outline_of(points, outward);
    } else {
        points = Face{corner(triangles_[best][0]), corner(triangles_[best][1]), corner(triangles_[best][2])};
    }
    if (JPH::ScaleHelpers::IsInsideOut(scale)) {
        std::reverse(points.begin(), points.end());
    }
    // Clipping adds corners, so half of the room is left for those.
    for (JPH::uint i = 0; i<points.size(); i += points.size()> Face::Capacity / 2 ? 2 : 1) {
        face.push_back(transform * (scale * points[i]));
    }
}

void PieceShape::GetTrianglesStart(GetTrianglesContext& context, const JPH::AABox& /*box*/, JPH::Vec3Arg position,
                                   JPH::QuatArg rotation, JPH::Vec3Arg scale) const {
    new (&context) TriangleWalk{JPH::Mat44::sRotationTranslation(rotation, position).PreScaled(scale),
                                JPH::ScaleHelpers::IsInsideOut(scale)};
}

int PieceShape::GetTrianglesNext(GetTrianglesContext& context, int most, JPH::Float3* vertices,
                                 const JPH::PhysicsMaterial** materials) const {
    TriangleWalk& walk = *std::launder(reinterpret_cast<TriangleWalk*>(&context));
    int count = 0;
    for (; count < most && walk.next < triangles_.size(); ++count, ++walk.next) {
        for (int i = 0; i < 3; ++i) {
            (walk.transform * corner(triangles_[walk.next][walk.is_mirrored ? 2 - i : i])).StoreFloat3(vertices++);
        }
    }
    if (materials != nullptr) {
        std::fill_n(materials, count, GetMaterial());
    }
    return count;
}

const JPH::Shape& PieceShape::twin() const {
    std::call_once(twin_made_, [&] {
        std::vector<Vec3> points(corner_count_);
        for (JPH::uint i = 0; i < corner_count_; ++i) {
            points[i] = from_jolt(center_ + corner(i));
        }
        twin_ = make_hull(points);
    });
    return *twin_;
}

void PieceShape::GetSubmergedVolume(JPH::Mat44Arg transform, JPH::Vec3Arg scale, const JPH::Plane& surface,
                                    float& total, float& submerged,
                                    JPH::Vec3& center JPH_IF_DEBUG_RENDERER(, JPH::RVec3Arg base)) const {
    twin().GetSubmergedVolume(transform, scale, surface, total, submerged, center JPH_IF_DEBUG_RENDERER(, base));
}

void PieceShape::CollideSoftBodyVertices(JPH::Mat44Arg transform, JPH::Vec3Arg scale,
                                         const JPH::CollideSoftBodyVertexIterator& vertices, JPH::uint count,
                                         int index) const {
    twin().CollideSoftBodyVertices(transform, scale, vertices, count, index);
}

void PieceShape::SaveBinaryState(JPH::StreamOut& stream) const {
    twin().SaveBinaryState(stream);
}

} // namespace crushform::jolt
