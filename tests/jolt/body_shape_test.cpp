#include "jolt/body_shape.hpp"

#include "jolt/convert.hpp"
#include "support/block_car.hpp"
#include "support/vehicles.hpp"

#include <crushform/rig_file.hpp>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CompoundShape.h>
#include <Jolt/Physics/Collision/Shape/DecoratedShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <set>

namespace crushform::test {
namespace {

using jolt::from_jolt;
using jolt::to_jolt;

class BodyShapes : public ::testing::Test {
protected:
    static void SetUpTestSuite() {
        if (JPH::Factory::sInstance == nullptr) {
            JPH::RegisterDefaultAllocator();
            JPH::Factory::sInstance = new JPH::Factory;
            JPH::RegisterTypes();
        }
    }
};

std::shared_ptr<const Rig> two_boxes() {
    RigDef def = block_def();
    def.center_of_mass = {0.02F, 0.5F, 0.3F};
    def.colliders = {{.pose = {{0, 0.55F, 0}}, .half_extents = {0.9F, 0.35F, 2.3F}},
                     {.pose = {{0, 1.15F, -0.2F}}, .half_extents = {0.7F, 0.25F, 0.9F}}};
    return block_rig(def);
}

struct Car {
    explicit Car(const std::shared_ptr<const Rig>& rig)
        : authored(jolt::authored_shape(*rig, rig->def().center_of_mass)),
          builder(std::make_shared<jolt::BodyShape>(authored)), body(*world.add_body(rig, {.shape_builder = builder})) {
    }

    /// The energy is scaled to the car's mass.
    void hit(Impact impact) {
        impact.energy_j *= world.rig(body).def().mass_kg / block_mass_kg;
        world.dent(body, impact);
        catch_up();
    }

    void catch_up() {
        world.step(1.0F);
        world.update_colliders();
    }

    [[nodiscard]] const JPH::Shape& shape() const { return *builder->shape(); }

    JPH::RefConst<JPH::Shape> authored;
    std::shared_ptr<jolt::BodyShape> builder;
    World world;
    BodyId body;
};

std::optional<Vec3> cast(const JPH::Shape& shape, const Vec3& from, const Vec3& along) {
    JPH::RayCastResult hit;
    const JPH::RayCast ray{to_jolt(from) - shape.GetCenterOfMass(), to_jolt(along)};
    return shape.CastRay(ray, {}, hit) ? std::optional{from + along * hit.mFraction} : std::nullopt;
}

/// Adds where a grid of rays first meets a shape. They run along an axis, from the side that `sign` names.
void scan(const JPH::Shape& shape, const Bounds& bounds, int axis, float sign, float spacing_m,
          std::vector<Vec3>& hits) {
    const int first = (axis + 1) % 3;
    const int second = (axis + 2) % 3;
    const glm::ivec3 counts{(bounds.size() + 0.4F) / spacing_m};
    Vec3 from{0.0F};
    Vec3 along{0.0F};
    from[axis] = 4.0F * sign;
    along[axis] = -8.0F * sign;
    for (int i = 0; i < counts[first]; ++i) {
        for (int j = 0; j < counts[second]; ++j) {
            from[first] = bounds.min[first] - 0.2F + spacing_m * static_cast<float>(i);
            from[second] = bounds.min[second] - 0.2F + spacing_m * static_cast<float>(j);
            if (const auto hit = cast(shape, from, along)) {
                hits.push_back(*hit);
            }
        }
    }
}

/// The dented authored shape is found without the pieces: by rays at the undamaged shape, whose hits are then dented.
void expect_rays_to_find_the_dents(const std::shared_ptr<const Rig>& rig, const Impact& impact) {
    Car car{rig};
    car.hit(impact);
    EXPECT_LE(car.world.collider(car.body).pieces.size(), 96U);
    std::vector<Vec3> surface;
    std::vector<Vec3> hits;
    for (int side = 0; side < 6; ++side) {
        const float sign = side < 3 ? 1.0F : -1.0F;
        const bool is_struck = impact.direction[side % 3] * sign < 0;
        scan(*car.authored, rig->bounds(), side % 3, sign, is_struck ? 0.012F : 0.025F, surface);
        scan(car.shape(), rig->bounds(), side % 3, sign, is_struck ? 0.047F : 0.17F, hits);
    }
    car.world.deform(car.body, surface);
    std::vector<std::vector<Vec3>> slices(200);
    const auto slice_of = [](const Vec3& point) { return static_cast<int>((point.z + 4.0F) / 0.04F); };
    for (const Vec3& point : surface) {
        slices[slice_of(point)].push_back(point);
    }
    const auto is_near_surface = [&](const Vec3& hit) {
        for (const int offset : {0, -1, 1}) {
            for (const Vec3& point : slices[slice_of(hit) + offset]) {
                if (point.y < hit.y + 0.04F && point.y > hit.y - 0.04F && point.x < hit.x + 0.04F &&
                    point.x > hit.x - 0.04F && glm::distance(point, hit) < 0.04F) {
                    return true;
                }
            }
        }
        return false;
    };
    ASSERT_GT(hits.size(), 500U);
    for (const Vec3& hit : hits) {
        ASSERT_TRUE(is_near_surface(hit)) << "at " << hit.x << ", " << hit.y << ", " << hit.z;
    }
    EXPECT_LT(car.world.collider_error_m(car.body), 0.04F);
}

void expect_rays_to_find_both_crashes(const std::shared_ptr<const Rig>& rig) {
    expect_rays_to_find_the_dents(rig, wall_impact(crash_energy_j(56)));
    expect_rays_to_find_the_dents(rig, pole_impact(crash_energy_j(32)));
}

/// Rolls a ball along a shelf at the car's left side, and returns the least X that its front reaches.
float roll_ball_at(const JPH::Shape& car, float z) {
    constexpr float radius_m = 0.06F;
    JPH::BroadPhaseLayerInterfaceTable layers{1, 1};
    layers.MapObjectToBroadPhaseLayer(0, JPH::BroadPhaseLayer{0});
    const JPH::ObjectVsBroadPhaseLayerFilter any_layer;
    const JPH::ObjectLayerPairFilter any_pair;
    JPH::PhysicsSystem physics;
    physics.Init(8, 0, 64, 64, layers, any_layer, any_pair);
    JPH::BodyInterface& bodies = physics.GetBodyInterface();
    const auto add = [&](const JPH::Shape* shape, JPH::RVec3Arg position, JPH::EMotionType motion) {
        return bodies.CreateAndAddBody({shape, position, JPH::Quat::sIdentity(), motion, 0},
                                       JPH::EActivation::Activate);
    };
    add(&car, JPH::RVec3::sZero(), JPH::EMotionType::Static);
    add(new JPH::BoxShape{{3.0F, 0.25F, 3.0F}}, {0.0F, 0.25F, 0.0F}, JPH::EMotionType::Static);
    const JPH::BodyID ball = add(new JPH::SphereShape{radius_m}, {1.5F, 0.5F + radius_m, z}, JPH::EMotionType::Dynamic);
    bodies.SetLinearVelocity(ball, {-2.0F, 0.0F, 0.0F});
    JPH::TempAllocatorMalloc memory;
    JPH::JobSystemSingleThreaded jobs{JPH::cMaxPhysicsJobs};
    float least_x = 1.5F;
    for (int step = 0; step < 180; ++step) {
        physics.Update(1.0F / 120.0F, 1, &memory, &jobs);
        least_x = std::min(least_x, static_cast<float>(bodies.GetPosition(ball).GetX()) - radius_m);
    }
    return least_x;
}

TEST_F(BodyShapes, RaysFindTheDentsInBoxes) {
    expect_rays_to_find_both_crashes(two_boxes());
}

TEST_F(BodyShapes, RaysFindTheDentsInTheSedan) {
    const auto sedan = load_vehicle(SEDAN_FILE);
    ASSERT_TRUE(sedan);
    expect_rays_to_find_both_crashes(sedan->rig);
}

TEST_F(BodyShapes, RaysFindTheDentsInARealModel) {
    SKIP_WITHOUT_VEHICLES();
    const auto vehicle = load_vehicle(vehicles_folder() / "concept.glb");
    ASSERT_TRUE(vehicle);
    expect_rays_to_find_both_crashes(vehicle->rig);
}

TEST_F(BodyShapes, ABallRollsIntoThePolesNotch) {
    Car car{two_boxes()};
    const Impact pole = pole_impact(crash_energy_j(32));
    EXPECT_NEAR(roll_ball_at(car.shape(), pole.point.z), 0.9F, 0.02F);
    car.hit(pole);
    const Vec3 bottom = car.world.deform_point(car.body, {0.9F, 0.56F, pole.point.z});
    ASSERT_LT(bottom.x, 0.7F);
    EXPECT_NEAR(roll_ball_at(car.shape(), pole.point.z), bottom.x, 0.05F);
    EXPECT_NEAR(roll_ball_at(car.shape(), -1.8F), 0.9F, 0.02F);
}

TEST_F(BodyShapes, KeepTheirCenterOfMassAndComeBackAfterARepair) {
    const auto rig = two_boxes();
    Car car{rig};
    RandomImpacts impacts{3};
    for (int hit = 0; hit < 10; ++hit) {
        car.hit(impacts.next());
        ASSERT_LT(glm::distance(from_jolt(car.shape().GetCenterOfMass()), rig->def().center_of_mass), 1e-5F);
    }
    EXPECT_NE(&car.shape(), car.authored.GetPtr());
    car.world.repair(car.body);
    car.catch_up();
    EXPECT_EQ(&car.shape(), car.authored.GetPtr());
}

TEST_F(BodyShapes, KeepTheHullsThatADentLeavesAlone) {
    const auto hulls_of = [](const JPH::Shape& shape) {
        const JPH::Shape* compound = static_cast<const JPH::DecoratedShape&>(shape).GetInnerShape();
        std::set<const JPH::Shape*> hulls;
        for (const auto& part : static_cast<const JPH::CompoundShape*>(compound)->GetSubShapes()) {
            hulls.insert(part.mShape.GetPtr());
        }
        return hulls;
    };
    Car car{two_boxes()};
    car.hit(wall_impact(crash_energy_j(56)));
    const JPH::RefConst<JPH::Shape> before = car.builder->shape();
    car.hit({{0.4F, 0.6F, -2.3F}, {0, 0, 1}, 6000.0F, Striker::sphere(0.2F)});
    ASSERT_NE(&car.shape(), before.GetPtr());
    const auto old_hulls = hulls_of(*before);
    const auto kept =
        std::ranges::count_if(hulls_of(car.shape()), [&](auto* hull) { return old_hulls.contains(hull); });
    EXPECT_GT(kept, std::ssize(old_hulls) / 2);
}

TEST_F(BodyShapes, PiecesWeighAndFloatAsJoltsOwnHullsDo) {
    Car car{two_boxes()};
    car.hit(pole_impact(crash_energy_j(32)));
    for (const ColliderPiece& piece : car.world.collider(car.body).pieces) {
        const auto ours = jolt::piece_shape(piece);
        const auto jolts = jolt::make_hull(piece.points);
        EXPECT_TRUE(ours->GetCenterOfMass().IsClose(jolts->GetCenterOfMass(), 1e-4F));
        const JPH::MassProperties mass = jolts->GetMassProperties();
        EXPECT_NEAR(ours->GetMassProperties().mMass, mass.mMass, 0.05F * mass.mMass);
        const float spread = 0.05F * mass.mInertia.GetDiagonal3().Length();
        EXPECT_TRUE(ours->GetMassProperties().mInertia.IsClose(mass.mInertia, spread * spread));
        float total_m3 = 0.0F;
        float under_m3 = 0.0F;
        JPH::Vec3 center;
        ours->GetSubmergedVolume(JPH::Mat44::sIdentity(), JPH::Vec3::sOne(), {JPH::Vec3::sAxisY(), 0.0F}, total_m3,
                                 under_m3, center);
        EXPECT_NEAR(under_m3 / total_m3, 0.5F, 0.1F);
    }
}

TEST_F(BodyShapes, TwoWrecksAreAsFarApartAsJoltFindsThem) {
    constexpr float reach_m = 0.3F;
    Car car{two_boxes()};
    car.world.wreck(car.body, 2, 0.5F);
    car.catch_up();
    RandomImpacts random{5};
    int meetings = 0;
    for (int trial = 0; trial < 100; ++trial) {
        const JPH::Mat44 place = JPH::Mat44::sRotationTranslation(
            JPH::Quat::sEulerAngles({random.draw(-300, 300), random.draw(0, 6280), random.draw(-300, 300)}),
            {random.draw(1700, 3200), random.draw(-300, 300), random.draw(-3000, 3000)});
        JPH::CollideShapeSettings settings;
        settings.mMaxSeparationDistance = reach_m;
        JPH::ClosestHitCollisionCollector<JPH::CollideShapeCollector> jolts;
        JPH::CollisionDispatch::sCollideShapeVsShape(&car.shape(), &car.shape(), JPH::Vec3::sOne(), JPH::Vec3::sOne(),
                                                     JPH::Mat44::sIdentity(), place, {}, {}, settings, jolts);
        const jolt::detail::PieceSet* set = car.builder->pieces().get();
        std::pmr::vector<jolt::detail::PieceHit> hits;
        jolt::detail::find_hits({{{set, JPH::Mat44::sIdentity()}, {set, place}}},
                                {.still_m = reach_m, .most_m = reach_m, .window_m = 0.02F}, hits);
        const float gap_m = hits.empty() ? reach_m : std::ranges::min(hits, {}, &jolt::detail::PieceHit::gap_m).gap_m;
        EXPECT_NEAR(gap_m, jolts.HadHit() ? -jolts.mHit.mPenetrationDepth : reach_m, 0.015F) << trial;
        meetings += hits.empty() ? 0 : 1;
    }
    EXPECT_GT(meetings, 30);
}

TEST_F(BodyShapes, AreSolidWhateverThePiece) {
    struct Sample {
        ColliderKind kind;
        std::vector<Vec3> points;
        float radius_m = 0.0F;
    };
    const std::vector<Sample> samples{
        {ColliderKind::hull, {{1, 0, 1}, {-1, 0, 1}, {1, 0, -1}, {-1, 0, -1}}},
        {ColliderKind::hull, {{1, 0, 1}, {-1, 0, 1}, {0, 0, -1}, {0, 0.0001F, 0}}},
        {ColliderKind::hull, {{-1, 0, 0}, {0, 0, 0}, {0.5F, 0, 0}, {1, 0, 0}}},
        {ColliderKind::hull, {{0, 0, 0}, {0, 0, 0}, {0, 0, 0}, {0, 0, 0}}},
        {ColliderKind::sphere, {{0, -0.2F, 0}}, 0.2F},
        {ColliderKind::capsule, {{-1, -0.2F, 0}, {1, -0.2F, 0}}, 0.2F},
        {ColliderKind::capsule, {{0, -0.2F, 0}, {0, -1, 0}}, 0.2F},
        {ColliderKind::capsule, {{0, -0.2F, 0}, {0, -0.2F, 0}}, 0.2F},
    };
    const Vec3 center_of_mass{0.1F, 0.2F, 0.3F};
    const auto undamaged = jolt::authored_shape(*two_boxes(), center_of_mass);
    for (const Sample& sample : samples) {
        SCOPED_TRACE(&sample - samples.data());
        jolt::BodyShape builder{undamaged};
        const ColliderPiece piece{.kind = sample.kind, .points = sample.points, .radius_m = sample.radius_m};
        builder.build({{&piece, 1}, false});
        EXPECT_EQ(builder.shape(), undamaged);
        builder.commit();
        const auto hit = cast(*builder.shape(), {0, 3, 0}, {0, -6, 0});
        ASSERT_TRUE(hit);
        EXPECT_NEAR(hit->y, 0.0F, 0.005F);
        EXPECT_LT(glm::distance(from_jolt(builder.shape()->GetCenterOfMass()), center_of_mass), 1e-5F);
    }
}

} // namespace
} // namespace crushform::test
