#include "one_car.hpp"

namespace crushform::test {
namespace {

enum : std::uint8_t { side_door, rear_door, hood, bumper, side_mirror };

constexpr float door_m = 0.14F;
constexpr float hood_m = 0.06F;
constexpr float bumper_m = 0.12F;
constexpr float within_m = 0.004F;

/// A line of sight from outside the body.
struct Ray {
    Vec3 from;
    Vec3 way;
};

constexpr Ray at_left(float y, float z) {
    return {{2.0F, y, z}, {-1, 0, 0}};
}

constexpr Ray doorway = at_left(0.6F, 0.5F);

RigDef def_with_parts() {
    RigDef def = block_def();
    def.colliders = {{.pose = {{0, 0.55F, -0.25F}}, .half_extents = {0.9F, 0.35F, 2.05F}},
                     {.pose = {{0, 0.55F, 2.05F}}, .half_extents = {0.9F, 0.35F, 0.25F}},
                     {.pose = {{0, 1.15F, -0.2F}}, .half_extents = {0.7F, 0.25F, 1.2F}}};
    const auto add = [&](PartKind kind, const Bounds& bounds, float thickness_m) {
        def.parts.push_back({.name = "part", .kind = kind, .bounds = bounds, .thickness_m = thickness_m});
    };
    add(PartKind::door, {{0.68F, 0.35F, 0.0F}, {0.91F, 1.3F, 0.9F}}, door_m);
    add(PartKind::door, {{0.8F, 0.35F, -0.9F}, {0.91F, 0.9F, 0.2F}}, door_m);
    add(PartKind::hood, {{-0.7F, 0.85F, 1.15F}, {0.7F, 0.92F, 2.1F}}, hood_m);
    add(PartKind::bumper, {{-0.9F, 0.2F, 1.7F}, {0.9F, 0.5F, 2.35F}}, bumper_m);
    def.parts.push_back(
        {.name = "mirror", .kind = PartKind::mirror, .bounds = {{0.9F, 0.8F, 0.7F}, {1.05F, 0.9F, 0.8F}}});
    return def;
}

struct Car : OneCar {
    explicit Car(std::initializer_list<const char*> settings = {}, const RigDef& def = def_with_parts())
        : OneCar(settings_of(settings), block_rig(def)) {}

    /// Ends this frame, and begins the next.
    Car& frame(float dt_s = frame_s) {
        world.step(dt_s);
        world.update_colliders();
        return *this;
    }

    Car& lose(int part) {
        world.tear_off_part(id, part);
        return frame();
    }

    [[nodiscard]] Collider collider() const { return world.collider(id); }

    /// How far the ray goes before it meets the collider.
    [[nodiscard]] float reach_m(const Ray& ray) const {
        float nearest_m = 99.0F;
        for (const ColliderPiece& piece : collider().pieces) {
            for (std::size_t i = 0; i < piece.indices.size(); i += 3) {
                const Vec3& corner = piece.points[piece.indices[i]];
                const glm::mat3 sides{piece.points[piece.indices[i + 1]] - corner,
                                      piece.points[piece.indices[i + 2]] - corner, -ray.way};
                const Vec3 at = glm::inverse(sides) * (ray.from - corner);
                if (glm::determinant(sides) > 1e-7F && std::min({at.x, at.y, 1 - at.x - at.y}) > -1e-5F) {
                    nearest_m = std::min(nearest_m, at.z);
                }
            }
        }
        return nearest_m;
    }

    /// Than on a new car.
    [[nodiscard]] float deeper_m(const Ray& ray) const {
        static const Car whole;
        return reach_m(ray) - whole.reach_m(ray);
    }
};

TEST(ColliderCuts, ARayAtTheDoorwayGoesDeeperByTheDoorsThickness) {
    Car car;
    car.lose(side_door);
    for (const Ray& through : {doorway, at_left(0.4F, 0.05F), at_left(0.85F, 0.85F), at_left(1.2F, 0.5F)}) {
        EXPECT_NEAR(car.deeper_m(through), door_m, within_m) << through.from.y;
    }
    for (const Ray& beside : {at_left(0.3F, 0.5F), at_left(1.35F, 0.5F), at_left(0.6F, 0.95F), at_left(0.6F, -0.05F),
                              Ray{{-2.0F, 0.6F, 0.5F}, {1, 0, 0}}}) {
        EXPECT_NEAR(car.deeper_m(beside), 0.0F, within_m) << beside.from.y;
    }
    EXPECT_LT(car.world.collider_error_m(car.id), within_m);
}

TEST(ColliderCuts, EachPartLeavesItsOwnPlaceAndOverlappingOnesSinkOnce) {
    Car car;
    car.lose(side_door).lose(rear_door).lose(hood).lose(bumper);
    EXPECT_NEAR(car.deeper_m(at_left(0.6F, 0.1F)), door_m, within_m);
    EXPECT_NEAR(car.deeper_m(at_left(0.6F, -0.5F)), door_m, within_m);
    EXPECT_NEAR(car.deeper_m({{0.1F, 3.0F, 1.5F}, {0, -1, 0}}), hood_m, within_m);
    EXPECT_NEAR(car.deeper_m({{0.1F, 0.3F, 4.0F}, {0, 0, -1}}), bumper_m, within_m);
    EXPECT_NEAR(car.deeper_m({{0.1F, 0.7F, 4.0F}, {0, 0, -1}}), 0.0F, within_m);
    // No slit opens where one collider stands behind another.
    EXPECT_NEAR(car.deeper_m(at_left(0.3F, 1.75F)), 0.0F, within_m);
}

TEST(ColliderCuts, ASwingingPartAndOneOfNoThicknessLeaveNoPlace) {
    Car car;
    car.world.loosen_part(car.id, side_door);
    EXPECT_TRUE(car.lose(side_mirror).frame().collider().authored);
}

TEST(ColliderCuts, WaitForNoIntervalAndDoNotHurryTheDentsThatDo) {
    const Ray at_nose{{0.1F, 0.7F, 4.0F}, {0, 0, -1}};
    Car car;
    car.crash(25);
    const float first_m = car.frame().deeper_m(at_nose);
    car.crash(35);
    EXPECT_NEAR(car.lose(rear_door).deeper_m(at_left(0.6F, -0.5F)), door_m, 0.02F);
    EXPECT_NEAR(car.deeper_m(at_nose), first_m, 0.02F);
    EXPECT_EQ(car.world.collider_builds(car.id), 1);

    EXPECT_GT(car.frame(0.5F - frame_s).deeper_m(at_nose), first_m + 0.08F);
    EXPECT_NEAR(car.deeper_m(at_left(0.6F, -0.5F)), door_m, 0.02F);
    EXPECT_EQ(car.world.collider_builds(car.id), 2);
}

TEST(ColliderCuts, LandInTheSameFrameOrBeforeTheNextPhysicsAsDeferred) {
    Car at_once{"collision.defer_frames=0"};
    Car deferred{"collision.defer_frames=1"};
    for (Car* car : {&at_once, &deferred}) {
        car->world.tear_off_part(car->id, side_door);
        car->world.step(frame_s);
    }
    EXPECT_NEAR(at_once.deeper_m(doorway), door_m, within_m);
    EXPECT_EQ(deferred.deeper_m(doorway), 0.0F);
    EXPECT_EQ(deferred.world.update_colliders().size(), 1U);
    EXPECT_NEAR(deferred.deeper_m(doorway), door_m, within_m);
}

TEST(ColliderCuts, OneAskedForDuringAnotherGetsItsOwnFrame) {
    const Ray rear_doorway = at_left(0.6F, -0.5F);
    Car car;
    car.world.tear_off_part(car.id, side_door);
    car.world.step(frame_s);
    car.world.tear_off_part(car.id, rear_door);
    car.world.update_colliders();
    EXPECT_NEAR(car.deeper_m(doorway), door_m, within_m);
    EXPECT_NEAR(car.deeper_m(rear_doorway), 0.0F, within_m);
    EXPECT_NEAR(car.frame().deeper_m(rear_doorway), door_m, within_m);
}

TEST(ColliderCuts, ADoorThatCrushTearsOffLeavesItsPlaceInTheDent) {
    RigDef def = def_with_parts();
    def.parts[side_door].detach_crush_m = 0.05F;
    Car torn{{"collision.defer_frames=0"}, def};
    Car kept{{"collision.defer_frames=0"}, def};
    kept.world.set_controls(kept.id, {.parts = false});
    for (Car* car : {&torn, &kept}) {
        car->dent({left_door, {-1, 0, 0}, 40e3F, Striker::wall()}).world.step(frame_s);
    }
    ASSERT_TRUE(torn.world.part(torn.id, side_door).held);
    EXPECT_GT(kept.deeper_m(doorway), 0.05F);
    // The place is crushed with the rest of the side.
    EXPECT_GT(torn.reach_m(doorway), kept.reach_m(doorway) + door_m / 3);
    EXPECT_LT(torn.world.collider_error_m(torn.id), 0.04F);
}

TEST(ColliderCuts, StayWithinTheLimitOnPieces) {
    EXPECT_EQ(Car{"collision.max_pieces=3"}.lose(side_door).collider().pieces.size(), 3U);
    Car car{"collision.max_pieces=12"};
    car.world.wreck(car.id, 7, 0.3F);
    EXPECT_EQ(car.lose(side_door).lose(rear_door).lose(hood).lose(bumper).collider().pieces.size(), 12U);
}

TEST(ColliderCuts, DoNotHappenWhenTheSettingOrTheProfileForbids) {
    RigDef def = def_with_parts();
    def.profile = Profile{.deform_collision = false};
    Car by_setting{"collision.deform=false"};
    Car by_profile{{}, def};
    for (Car* car : {&by_setting, &by_profile}) {
        EXPECT_TRUE(car->lose(side_door).frame().collider().authored);
        EXPECT_EQ(car->world.part(car->id, side_door).state, PartState::detached);
    }
}

TEST(ColliderCuts, OutlastThePartAndAreUndoneByRepairAndRedoneByLoading) {
    Car car{"loose_parts.rest_s=1"};
    const std::vector<std::byte> whole = car.world.save(car.id);
    car.lose(side_door).lose(hood).frame(2.0F).frame(3.0F);
    ASSERT_EQ(car.world.part(car.id, side_door).state, PartState::gone);
    EXPECT_NEAR(car.deeper_m(doorway), door_m, within_m);
    const std::vector<std::byte> saved = car.world.save(car.id);

    car.world.repair(car.id, {.part = side_door});
    EXPECT_NEAR(car.frame().deeper_m(doorway), 0.0F, within_m);
    EXPECT_FALSE(car.collider().authored);
    car.world.repair(car.id);
    EXPECT_TRUE(car.frame().collider().authored);

    ASSERT_TRUE(car.world.load(car.id, saved));
    EXPECT_NEAR(car.frame().deeper_m(doorway), door_m, within_m);
    ASSERT_TRUE(car.world.load(car.id, whole));
    EXPECT_TRUE(car.frame().collider().authored);
}

TEST(ColliderCuts, LeaveNoHoleThroughTheBodyWhateverTheCollidersKinds) {
    RigDef def = def_with_parts();
    def.colliders[1] = {.kind = ColliderKind::sphere, .pose = {{0, 0.5F, 2.0F}}, .radius_m = 0.35F};
    def.colliders.push_back({.kind = ColliderKind::sphere, .pose = {{0, 0.5F, -2.2F}}, .radius_m = 0.2F});
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        RandomImpacts random{seed};
        Car car{{}, def};
        car.world.wreck(car.id, seed, 0.3F);
        car.lose(side_door).lose(rear_door).lose(hood).lose(bumper);
        for (int i = 0; i < 100; ++i) {
            const Vec3 inside = car.world.deform_point(car.id, {0.0F, random.draw(300, 750), random.draw(-2000, 1600)});
            ASSERT_LT(car.reach_m(at_left(inside.y, inside.z)), 2.0F - inside.x) << seed;
        }
        EXPECT_LT(car.world.collider_error_m(car.id), 0.06F) << seed;
    }
}

} // namespace
} // namespace crushform::test
