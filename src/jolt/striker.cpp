#include "jolt/striker.hpp"

#include "jolt/chassis.hpp"

#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/TransformedShape.h>

#include <vector>

namespace crushform::jolt::detail {
namespace {

/// The striker's outline is taken at two depths behind its foremost point. How it widens between them gives its radius.
constexpr float shallow_m = 0.015F;
constexpr float deep_m = 0.25F;
/// Triangles that face the vehicle less than this, such as the ground under a wall, are no part of the striker.
constexpr float least_facing = 0.2F;
constexpr int axis_choices = 12;

/// Across the blow, with the striker's foremost point at the origin; z is the depth behind it.
struct Frame {
    JPH::Vec3 origin;
    JPH::Vec3 x;
    JPH::Vec3 y;
    JPH::Vec3 z;

    [[nodiscard]] Vec3 place(JPH::Vec3Arg point) const {
        const JPH::Vec3 offset = point - origin;
        return {offset.Dot(x), offset.Dot(y), offset.Dot(z)};
    }
};

/// The corners of a shape's facing triangles, cut to a slab of depth.
struct Section {
    float depth_m;
    std::vector<Vec2> points{Vec2{0.0F}};

    void add_edge(const Vec3& from, const Vec3& to) {
        if (from.z >= -deep_m && from.z <= depth_m) {
            points.emplace_back(from);
        }
        for (const float plane : {-deep_m, depth_m}) {
            if ((from.z < plane) != (to.z < plane)) {
                points.emplace_back(glm::mix(from, to, (plane - from.z) / (to.z - from.z)));
            }
        }
    }

    /// The bounds along `axis` and across it, in x and y.
    [[nodiscard]] Bounds bounds(const Vec2& axis) const {
        Bounds bounds;
        for (const Vec2& point : points) {
            bounds.include({glm::dot(point, axis), point.y * axis.x - point.x * axis.y, 0.0F});
        }
        return bounds;
    }
};

void cut_sections(const JPH::TransformedShape& shape, const JPH::AABox& region, const Frame& frame,
                  std::span<Section> sections) {
    constexpr int batch = JPH::Shape::cGetTrianglesMinTrianglesRequested;
    JPH::AllHitCollisionCollector<JPH::TransformedShapeCollector> leaves;
    shape.CollectTransformedShapes(region, leaves);
    for (const JPH::TransformedShape& leaf : leaves.mHits) {
        JPH::Shape::GetTrianglesContext context;
        leaf.GetTrianglesStart(context, region, JPH::RVec3::sZero());
        std::array<JPH::Float3, 3 * batch> vertices;
        while (const int count = leaf.GetTrianglesNext(context, batch, vertices.data())) {
            for (int first = 0; first < 3 * count; first += 3) {
                const auto corner = [&](int i) { return JPH::Vec3{vertices[first + i % 3]}; };
                const JPH::Vec3 area = (corner(1) - corner(0)).Cross(corner(2) - corner(0));
                for (int i = 0; i < 3 && -area.Dot(frame.z) > least_facing * area.Length(); ++i) {
                    for (Section& section : sections) {
                        section.add_edge(frame.place(corner(i)), frame.place(corner(i + 1)));
                    }
                }
            }
        }
    }
}

/// The axis of the smallest rectangle around a section. Upright wins a near tie.
Vec2 tightest_axis(const Section& section) {
    Vec2 best{1.0F, 0.0F};
    float least_area = FLT_MAX;
    for (int choice = 0; choice < axis_choices; ++choice) {
        const float angle = 0.5F * JPH::JPH_PI * static_cast<float>(choice) / axis_choices;
        const Vec2 axis{JPH::Cos(angle), JPH::Sin(angle)};
        const Vec3 size = section.bounds(axis).size();
        if (size.x * size.y < 0.95F * least_area) {
            least_area = size.x * size.y;
            best = axis;
        }
    }
    return best;
}

/// The way that the other body moves into the vehicle on `side`.
JPH::Vec3 blow_direction(const Patch& patch, int side) {
    return side == 0 ? -patch.normal : patch.normal;
}

} // namespace

Impact locate_impact(const Patch& patch, int side) {
    const Chassis& chassis = *patch.movers[side]->chassis;
    return {.point = chassis.to_body_point(patch.rotations[side], patch.points[0].arms[side]),
            .direction = chassis.to_body_direction(patch.rotations[side], blow_direction(patch, side))};
}

Impact measure_impact(const Patch& patch, int side) {
    const int other = 1 - side;
    const Mover& vehicle = *patch.movers[side];
    const JPH::Quat rotation = patch.rotations[side];
    // Everything here is relative to the other body's center of mass.
    const JPH::Vec3 vehicle_center = patch.points[0].arms[other] - patch.points[0].arms[side];
    JPH::AABox region = vehicle.shape->GetWorldSpaceBounds(JPH::Mat44::sRotationTranslation(rotation, vehicle_center),
                                                           JPH::Vec3::sOne());
    region.ExpandBy(JPH::Vec3::sReplicate(deep_m));

    Frame frame{.origin = patch.collider_arms[other], .z = -blow_direction(patch, side)};
    const JPH::Vec3 up = vehicle.chassis->from_body_direction(rotation, {0, 1, 0});
    const JPH::Vec3 upright =
        std::abs(up.Dot(frame.z)) < 0.9F ? up : vehicle.chassis->from_body_direction(rotation, {0, 0, 1});
    frame.y = frame.z.Cross(upright).Normalized();
    frame.x = frame.y.Cross(frame.z);
    std::array sections{Section{shallow_m}, Section{deep_m}};
    cut_sections({JPH::RVec3::sZero(), patch.rotations[other], patch.movers[other]->shape, {}}, region, frame,
                 sections);

    const Vec2 axis = tightest_axis(sections[1]);
    const Bounds tip = sections[0].bounds(axis);
    Bounds face = sections[1].bounds(axis);
    // A rim of radius R widens by √(2R·depth). A face that widens on one side only is merely tilted, and another
    // vehicle's face is flattened by the crash.
    const Vec3 widening = glm::min(tip.min - face.min, face.max - tip.max);
    const float root = patch.movers[other]->chassis != nullptr
                           ? 0.0F
                           : std::max(widening.x, widening.y) / (std::sqrt(deep_m) - std::sqrt(shallow_m));
    const Vec3 rim = glm::min(Vec3{root * std::sqrt(deep_m)}, face.size() / 2.0F);
    const Vec3 reach{2.0F * region.GetExtent().Length()};
    face = {glm::clamp(face.min + rim, -reach, reach), glm::clamp(face.max - rim, -reach, reach)};

    const JPH::Vec3 along = frame.x * axis.x + frame.y * axis.y;
    const JPH::Vec3 across = frame.y * axis.x - frame.x * axis.y;
    const JPH::Vec3 center = frame.origin + along * face.center().x + across * face.center().y;
    return {.point = vehicle.chassis->to_body_point(rotation, center - vehicle_center),
            .direction = vehicle.chassis->to_body_direction(rotation, -frame.z),
            .striker = {.axis = vehicle.chassis->to_body_direction(rotation, along),
                        .half_length_m = face.size().x / 2,
                        .half_width_m = face.size().y / 2,
                        .radius_m = root * root / 2}};
}

} // namespace crushform::jolt::detail
