#include "core/one_car.hpp"

#include <glm/ext/matrix_transform.hpp>

namespace crushform::test {
namespace {

/// The atlas as a renderer holds it.
class Texture {
public:
    explicit Texture(const World& world)
        : size_(world.settings().values().atlas), bytes_(4 * size_.width * size_.height) {}

    /// Returns how many texels were sent.
    int upload(World& world) {
        int texels = 0;
        for (const AtlasPatch& patch : world.take_atlas_patches()) {
            if (patch.x < 0 || patch.y < 0 || patch.x + patch.width > size_.width ||
                patch.y + patch.height > size_.height ||
                std::cmp_not_equal(patch.texels.size(), 4 * patch.width * patch.height)) {
                ADD_FAILURE() << "a patch does not fit the atlas, or its own size";
                continue;
            }
            for (int row = 0; row < patch.height; ++row) {
                std::ranges::copy(patch.texels.subspan(4 * row * patch.width, 4 * patch.width),
                                  bytes_.begin() + 4 * ((patch.y + row) * size_.width + patch.x));
            }
            texels += patch.width * patch.height;
        }
        return texels;
    }

    [[nodiscard]] glm::ivec4 texel(const DeformData& data, const glm::ivec3& node) const {
        const int up = static_cast<int>(data[14]) / 256 % 256;
        const int x = static_cast<int>(data[12]) + node.z * up + node.y;
        const std::uint8_t* bytes = &bytes_.at(4 * ((static_cast<int>(data[13]) + node.x) * size_.width + x));
        return {bytes[0], bytes[1], bytes[2], bytes[3]};
    }

    /// The farthest that any node is drawn from where the world has it.
    [[nodiscard]] float worst_error_m(const World& world, BodyId body) const {
        const DeformData data = world.deform_data(body);
        const Rig& rig = world.rig(body);
        const Vec3 range_m = Vec3{data[15] / data[0], data[16] / data[5], data[17] / data[10]};
        float worst_m = 0.0F;
        for (const glm::ivec3& node : nodes_of(rig)) {
            const Vec3 share = (Vec3{texel(data, node)} - 128.0F) / 127.0F;
            const Vec3 rest = node_rest(rig, node);
            const Vec3 drawn = rest + range_m * share * (0.25F + 0.75F * glm::abs(share));
            worst_m = std::max(worst_m, glm::distance(drawn, world.deform_point(body, rest)));
        }
        return worst_m;
    }

    bool operator==(const Texture& other) const { return bytes_ == other.bytes_; }

private:
    AtlasSettings size_;
    std::vector<std::uint8_t> bytes_;
};

std::shared_ptr<const Rig> rig_of(int along, int up, int across) {
    RigDef def = block_def();
    def.lattice = {.along = along, .up = up, .across = across};
    return block_rig(def);
}

BodyId add_dented(World& world, int priority, std::uint64_t seed) {
    const BodyId body = *world.add_body(shared_block_rig(), {.slot_priority = priority});
    world.wreck(body, seed);
    return body;
}

bool has_slot(const World& world, BodyId body) {
    return world.deform_data(body)[12] >= 0;
}

TEST(Atlas, DrawsDeepDentsWithinACentimeterAndShallowOnesWithinThreeMillimeters) {
    OneCar car;
    Texture texture{car.world};
    texture.upload(car.crash(11).world);
    EXPECT_GT(car.crush_m(), 0.03F);
    EXPECT_LT(texture.worst_error_m(car.world, car.id), 0.003F);
    texture.upload(car.crash(120).world);
    EXPECT_LT(texture.worst_error_m(car.world, car.id), 0.01F);
}

TEST(Atlas, StrainMarksOnlyCrushedMetal) {
    OneCar car;
    Texture texture{car.world};
    texture.upload(car.crash(56).world);
    EXPECT_GT(texture.texel(car.world.deform_data(car.id), {4, 2, 30}).w, 100);
    EXPECT_EQ(texture.texel(car.world.deform_data(car.id), {4, 2, 10}), (glm::ivec4{128, 128, 128, 0}));
}

TEST(Atlas, DefaultHasASlotOfItsOwnForEachOf256Bodies) {
    World world;
    std::vector<std::pair<float, float>> origins;
    for (int i = 0; i < 256; ++i) {
        const BodyId body = *world.add_body(shared_block_rig());
        world.dent(body, wall_impact(1e4F));
        const DeformData data = world.deform_data(body);
        ASSERT_TRUE(has_slot(world, body));
        ASSERT_EQ(static_cast<int>(data[12]) % 256 + static_cast<int>(data[13]) % 8, 0);
        origins.emplace_back(data[12], data[13]);
    }
    std::ranges::sort(origins);
    EXPECT_EQ(std::ranges::adjacent_find(origins), origins.end());
    EXPECT_EQ(Texture{world}.upload(world), 256 * 256 * 8);
}

TEST(Atlas, SendsOnlyWhatChanged) {
    OneCar car;
    Texture texture{car.world};
    EXPECT_EQ(texture.upload(car.world), 0);
    texture.upload(car.crash(40).world);
    EXPECT_EQ(texture.upload(car.world), 0);
    const int texels = texture.upload(car.crash(40).world);
    EXPECT_GT(texels, 0);
    EXPECT_LT(texels, 256 * 8 / 2);
}

TEST(Atlas, RebuiltAfterALostContextIsTheSamePicture) {
    for (const auto& rig : {shared_block_rig(), rig_of(23, 11, 7), rig_of(5, 3, 2)}) {
        OneCar car{settings_of({"atlas.width=256", "atlas.height=8"}), rig};
        Texture patched{car.world};
        RandomImpacts impacts{5};
        for (int i = 0; i < 200; ++i) {
            car.dent(impacts.next());
            car.world.repair(car.id, {.fraction = i % 10 == 0 ? 0.9F : 0.0F});
            patched.upload(car.world);
            Texture rebuilt{car.world};
            car.world.rebuild_atlas();
            ASSERT_GT(rebuilt.upload(car.world), 0);
            ASSERT_TRUE(rebuilt == patched) << "after hit " << i;
        }
    }
}

TEST(Atlas, MeshFindsTheLatticeFromItsOwnSpace) {
    OneCar car;
    const Mat4 mesh_to_body = glm::rotate(glm::translate(Mat4{1.0F}, {0.3F, 0.5F, 2.0F}), 0.7F, Vec3{0, 1, 0});
    const DeformData data = car.world.deform_data(car.id, mesh_to_body);
    const glm::ivec3 node{2, 5, 29};
    const Vec4 in_mesh = glm::inverse(mesh_to_body) * Vec4{node_rest(*shared_block_rig(), node), 1.0F};
    for (int axis = 0; axis < 3; ++axis) {
        const Vec4 row{data[4 * axis], data[4 * axis + 1], data[4 * axis + 2], data[4 * axis + 3]};
        EXPECT_NEAR(glm::dot(row, in_mesh), node[axis], 1e-3);
    }
}

TEST(Atlas, LatticeTooLargeForASlotIsRefusedWithBothSizes) {
    World world;
    EXPECT_TRUE(world.add_body(rig_of(64, 4, 8)));
    for (const auto& [rig, size] : {std::pair{rig_of(33, 8, 8), "264 x 8"}, std::pair{rig_of(32, 8, 9), "256 x 9"}}) {
        const auto body = world.add_body(rig);
        ASSERT_FALSE(body);
        EXPECT_NE(body.error().message.find(size), std::string::npos) << body.error().message;
        EXPECT_NE(body.error().message.find("a slot is 256 x 8"), std::string::npos) << body.error().message;
    }
    EXPECT_FALSE(world.set_settings(settings_of({"atlas.slot_width=128"})));
    EXPECT_EQ(world.settings().values().atlas.slot_width, 256);
}

TEST(Atlas, TrafficNeverTakesThePlayersSlot) {
    World world{settings_of({"atlas.width=256", "atlas.height=16"})};
    Texture texture{world};
    const BodyId first = add_dented(world, 1, 1);
    const BodyId second = add_dented(world, 0, 2);
    const BodyId third = add_dented(world, 0, 3);
    EXPECT_FALSE(has_slot(world, third));
    EXPECT_GT(world.damage(third, Zone::front).crush_m, 0.1F);
    texture.upload(world);
    world.step(frame_s);

    const BodyId player = add_dented(world, 10, 4);
    world.step(frame_s);
    EXPECT_TRUE(has_slot(world, player) && has_slot(world, first));
    EXPECT_FALSE(has_slot(world, second));
    EXPECT_TRUE(std::ranges::is_permutation(world.events().slots_changed, std::array{second, player}));
    texture.upload(world);
    EXPECT_LT(texture.worst_error_m(world, player), 0.01F);

    world.set_slot_priority(third, 5);
    EXPECT_FALSE(has_slot(world, first));
    world.repair(player);
    texture.upload(world);
    EXPECT_LT(texture.worst_error_m(world, third), 0.01F);
    EXPECT_LT(texture.worst_error_m(world, first), 0.01F);
}

TEST(Atlas, NewLayoutIsSentWhole) {
    World world{settings_of({"atlas.width=256", "atlas.height=8"})};
    const std::array bodies{add_dented(world, 0, 1), add_dented(world, 0, 2)};
    Texture{world}.upload(world);
    ASSERT_TRUE(world.set_settings(settings_of({"atlas.width=600", "atlas.height=10", "atlas.slot_width=300"})));
    Texture texture{world};
    texture.upload(world);
    for (const BodyId body : bodies) {
        EXPECT_LT(texture.worst_error_m(world, body), 0.01F);
    }
}

} // namespace
} // namespace crushform::test
