#include "jolt/tire_contacts.hpp"

#include "jolt/ground_plane.hpp"
#include "jolt/patch_search.hpp"
#include "jolt/scratch.hpp"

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

/// Collects the point of each shape that is nearest to the axle.
class NearestPoints final : public JPH::CollideShapeCollector {
public:
    NearestPoints(JPH::Vec3Arg axle, std::pmr::vector<TireContact>& contacts) : axle_(axle), contacts_(contacts) {}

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
        contacts_.push_back(contact);
    }

private:
    JPH::Vec3 axle_;
    std::pmr::vector<TireContact>& contacts_;
};

float distance_m(const TireContact& contact) {
    return -glm::dot(contact.point, contact.normal);
}

float half_axle_m(const Tire& tire) {
    return std::max(tire.wheel->GetSettings()->mWidth / 2, axle_radius_m);
}

/// From the axle's surface.
float tread_reach_m(const Tire& tire) {
    return tire.wheel->GetSettings()->mRadius + tire_reach_m - axle_radius_m;
}

JPH::AABox bounds_of(const Tire& tire) {
    const JPH::Vec3 half =
        tire.axle.Abs() * half_axle_m(tire) + JPH::Vec3::sReplicate(tread_reach_m(tire) + axle_radius_m);
    return {tire.hub - half, tire.hub + half};
}

void probe(const JPH::Body& body, const Tire& tire, std::pmr::vector<TireContact>& contacts) {
    if (const std::optional<JPH::Plane> plane = plane_of(body, tire.hub)) {
        const JPH::Vec3 up = plane->GetNormal();
        const float aside = std::abs(up.Dot(tire.axle));
        const float gap_m = plane->GetConstant() - aside * half_axle_m(tire) - axle_radius_m;
        if (aside <= beside && gap_m >= 0 && gap_m < tread_reach_m(tire)) {
            contacts.push_back({from_jolt(up * -plane->GetConstant()), from_jolt(up)});
        }
        return;
    }
    const JPH::CapsuleShape axle{half_axle_m(tire), axle_radius_m};
    axle.SetEmbedded();
    JPH::CollideShapeSettings settings;
    settings.mMaxSeparationDistance = tread_reach_m(tire);
    settings.mCollectFacesMode = JPH::ECollectFacesMode::CollectFaces;
    settings.mActiveEdgeMode = JPH::EActiveEdgeMode::CollideWithAll;
    NearestPoints nearest{tire.axle, contacts};
    body.GetTransformedShape().CollideShape(
        &axle, JPH::Vec3::sOne(),
        JPH::RMat44::sRotationTranslation(JPH::Quat::sFromTo(JPH::Vec3::sAxisY(), tire.axle), tire.hub), settings,
        tire.hub, nearest);
}

} // namespace

void find_scenery(const JPH::PhysicsSystem& physics, const Fleet& fleet, const JPH::VehicleCollisionTester& tester,
                  std::span<const Tire> tires, std::pmr::vector<const JPH::Body*>& scenery) {
    JPH::AABox around;
    for (const Tire& tire : tires) {
        around.Encapsulate(bounds_of(tire));
    }
    const auto broad_layers = physics.GetDefaultBroadPhaseLayerFilter(tester.GetObjectLayer());
    const auto layers = physics.GetDefaultLayerFilter(tester.GetObjectLayer());
    const JPH::BodyFilter* games = tester.GetBodyFilter();
    visit_bodies(
        physics, around,
        tester.GetBroadPhaseLayerFilter() != nullptr ? *tester.GetBroadPhaseLayerFilter() : broad_layers,
        tester.GetObjectLayerFilter() != nullptr ? *tester.GetObjectLayerFilter() : layers, [&](const JPH::Body& body) {
            const JPH::BodyID id = body.GetID();
            if (fleet.find(id) == nullptr && !fleet.parts.contains(id) && body.IsRigidBody() && !body.IsSensor() &&
                (games == nullptr || (games->ShouldCollide(id) && games->ShouldCollideLocked(body)))) {
                scenery.push_back(&body);
            }
        });
    std::ranges::sort(scenery, std::less{}, [](const JPH::Body* body) { return body->GetID(); });
}

void find_tire_contacts(std::span<const JPH::Body* const> scenery, const Tire& tire,
                        std::vector<TireContact>& contacts) {
    Scratch<1024> scratch;
    std::pmr::vector<TireContact> near{&scratch};
    for (const JPH::Body* body : scenery) {
        if (body->GetWorldSpaceBounds().Overlaps(bounds_of(tire))) {
            probe(*body, tire, near);
        }
    }
    for (auto contact = near.begin(); contact != near.end(); ++contact) {
        // From anywhere across the tread to its middle.
        contact->point = contact->normal * -distance_m(*contact);
        std::rotate(std::ranges::upper_bound(near.begin(), contact, distance_m(*contact), {}, distance_m), contact,
                    contact + 1);
    }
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
}

} // namespace crushform::jolt::detail
