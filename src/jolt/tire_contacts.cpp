#include "jolt/tire_contacts.hpp"

#include "jolt/patch_search.hpp"

#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>

namespace crushform::jolt::detail {
namespace {

constexpr float axle_radius_m = 0.01F;
/// A squashed tire is drawn lower than Jolt has it, and so reaches things this far beyond its radius.
constexpr float tire_reach_m = 0.03F;
constexpr float edge_radius_m = 0.03F;
/// A contact whose normal has a lesser cosine (5°) with the face's is on an edge of it.
constexpr float on_face = 0.996F;
/// A contact whose normal has a greater cosine (60°) with the axle is beside the tire.
constexpr float beside = 0.5F;
/// A contact whose normal has a greater cosine (15°) with that of Jolt's is the same one.
constexpr float same_contact = 0.966F;
/// A contact must stand this far out of the nearer ones' surfaces, as the next triangle of a level road does not.
constexpr float least_step_m = 0.01F;

/// The game's solid bodies. A vehicle's collider is too coarse to shape a tire.
class Scenery final : public JPH::BodyFilter {
public:
    Scenery(const Fleet& fleet, const JPH::BodyFilter* games) : fleet_(fleet), games_(games) {}

    [[nodiscard]] bool ShouldCollide(const JPH::BodyID& body) const override {
        return fleet_.find(body) == nullptr && !fleet_.parts.contains(body) &&
               (games_ == nullptr || games_->ShouldCollide(body));
    }
    [[nodiscard]] bool ShouldCollideLocked(const JPH::Body& body) const override {
        return body.IsRigidBody() && !body.IsSensor() && (games_ == nullptr || games_->ShouldCollideLocked(body));
    }

private:
    const Fleet& fleet_;
    const JPH::BodyFilter* games_;
};

/// Collects the point of each shape that is nearest to the axle.
class NearestPoints final : public JPH::CollideShapeCollector {
public:
    explicit NearestPoints(JPH::Vec3Arg axle) : axle_(axle) {}

    void AddHit(const JPH::CollideShapeResult& hit) override {
        const JPH::Vec3 normal = -hit.mPenetrationAxis.NormalizedOr(axle_);
        const float aside = normal.Dot(axle_);
        if (std::abs(aside) > beside || hit.mPenetrationDepth > 0) {
            return;
        }
        TireContact contact{from_jolt(hit.mContactPointOn2), from_jolt(normal)};
        if (const std::optional<JPH::Vec3> face = face_normal(hit.mShape2Face, normal); !face) {
            JPH::SubShapeID rest;
            const JPH::Shape* round = GetContext()->mShape->GetLeafShape(hit.mSubShapeID2, rest);
            contact.radius_m = std::max(round != nullptr ? round->GetInnerRadius() : 0.0F, edge_radius_m);
        } else if (face->Dot(normal) < on_face) {
            contact.radius_m = edge_radius_m;
        }
        contacts.push_back(contact);
    }

    std::vector<TireContact> contacts;

private:
    JPH::Vec3 axle_;
};

float distance_m(const TireContact& contact) {
    return -glm::dot(contact.point, contact.normal);
}

/// The nearest comes first.
std::vector<TireContact> probe(const JPH::PhysicsSystem& physics, const Fleet& fleet,
                               const JPH::VehicleCollisionTester& tester, const Tire& tire) {
    const JPH::WheelSettings& wheel = *tire.wheel->GetSettings();
    const JPH::CapsuleShape axle{std::max(wheel.mWidth / 2, axle_radius_m), axle_radius_m};
    axle.SetEmbedded();
    JPH::CollideShapeSettings settings;
    settings.mMaxSeparationDistance = wheel.mRadius + tire_reach_m - axle_radius_m;
    settings.mCollectFacesMode = JPH::ECollectFacesMode::CollectFaces;
    settings.mActiveEdgeMode = JPH::EActiveEdgeMode::CollideWithAll;
    const auto broad_layers = physics.GetDefaultBroadPhaseLayerFilter(tester.GetObjectLayer());
    const auto layers = physics.GetDefaultLayerFilter(tester.GetObjectLayer());
    NearestPoints nearest{tire.axle};
    physics.GetNarrowPhaseQueryNoLock().CollideShape(
        &axle, JPH::Vec3::sOne(),
        JPH::RMat44::sRotationTranslation(JPH::Quat::sFromTo(JPH::Vec3::sAxisY(), tire.axle), tire.hub), settings,
        tire.hub, nearest,
        tester.GetBroadPhaseLayerFilter() != nullptr ? *tester.GetBroadPhaseLayerFilter() : broad_layers,
        tester.GetObjectLayerFilter() != nullptr ? *tester.GetObjectLayerFilter() : layers,
        Scenery{fleet, tester.GetBodyFilter()});
    for (TireContact& contact : nearest.contacts) {
        // From anywhere across the tread to its middle.
        contact.point = contact.normal * -distance_m(contact);
    }
    std::ranges::stable_sort(nearest.contacts, {}, distance_m);
    return std::move(nearest.contacts);
}

} // namespace

std::vector<TireContact> find_tire_contacts(const JPH::PhysicsSystem& physics, const Fleet& fleet,
                                            const JPH::VehicleCollisionTester& tester, const Tire& tire) {
    const std::vector<TireContact> near = probe(physics, fleet, tester, tire);
    std::vector<TireContact> contacts;
    if (tire.wheel->HasContact()) {
        // Jolt's contact is from before the step, and says nothing of the ground's shape.
        const JPH::Vec3 normal = tire.wheel->GetContactNormal();
        const auto same = std::ranges::find_if(
            near, [&](const TireContact& contact) { return to_jolt(contact.normal).Dot(normal) > same_contact; });
        const JPH::Vec3 below = normal * JPH::Vec3{tire.wheel->GetContactPosition() - tire.hub}.Dot(normal);
        contacts.push_back(same != near.end() ? *same : TireContact{from_jolt(below), from_jolt(normal)});
    }
    for (const TireContact& contact : near) {
        if (std::ranges::all_of(contacts, [&](const TireContact& kept) {
                return glm::dot(contact.point - kept.point, kept.normal) > least_step_m;
            })) {
            contacts.push_back(contact);
        }
    }
    return contacts;
}

} // namespace crushform::jolt::detail
