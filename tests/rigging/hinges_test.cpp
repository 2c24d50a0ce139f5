#include "support/vehicles.hpp"
#include "workshop.hpp"

#include <crushform/world.hpp>

#include <gtest/gtest.h>

#include <algorithm>

namespace crushform::test {
namespace {

const PartDef& part_named(const Vehicle& car, std::string_view name) {
    const std::vector<PartDef>& parts = car.rig->def().parts;
    return parts.at(std::ranges::find(parts, name, &PartDef::name) - parts.begin());
}

/// How far a point of the part moves when game code opens it.
Vec3 opening(const Vehicle& car, const PartDef& part, const Vec3& point) {
    World world;
    const BodyId body = *world.add_body(car.rig);
    const auto index = static_cast<int>(&part - car.rig->def().parts.data());
    world.open_part(body, index);
    for (int step = 0; step < 60; ++step) {
        world.step(1.0F / 30);
    }
    return world.part(body, index).pose.apply(point) - point;
}

/// The point of the part that is farthest along `way`.
Vec3 tip(const PartDef& part, const Vec3& way) {
    return std::ranges::max(part.points, {}, [&](const Vec3& point) { return glm::dot(point, way); });
}

void expect_usual_swings(const Vehicle& car, bool lids_tilt_from_ends = false) {
    for (const PartDef& part : car.rig->def().parts) {
        SCOPED_TRACE(part.name);
        const Vec3 center = part.bounds.center();
        const bool is_door = part.kind == PartKind::door;
        if (is_door || part.kind == PartKind::hood || part.kind == PartKind::trunk) {
            const Vec3 toward_latch{0, 0, is_door ? -1 : glm::sign(lids_tilt_from_ends ? -center.z : center.z)};
            const Vec3 out = is_door ? Vec3{glm::sign(center.x), 0, 0} : Vec3{0, 1, 0};
            const float span_m = part.bounds.size().z;
            EXPECT_GT(glm::dot(opening(car, part, tip(part, toward_latch)), out), 0.5F * span_m);
            EXPECT_LT(glm::length(opening(car, part, tip(part, -toward_latch))), 0.4F * span_m);
        }
    }
}

Vehicle with_door_pivot(const Vec3& pivot) {
    Model model = sedan();
    std::ranges::find(model.nodes, "door_front_left", &Node::name)->transform = moved(pivot);
    return rigged(model, coarse);
}

TEST(Hinges, DoorsSwingOutAndLidsUpWithOrWithoutPivots) {
    expect_usual_swings(rigged(sedan(), coarse));
    Model without_pivots = sedan();
    for (Node& node : without_pivots.nodes) {
        node.transform = Mat4{1.0F};
    }
    expect_usual_swings(rigged(without_pivots, coarse));
}

TEST(Hinges, APivotAtAnEdgeIsThePinAndOneElsewhereIsNot) {
    const Vehicle plain = with_door_pivot(Vec3{0.0F});
    const PartDef& usual = part_named(plain, "door_front_left");
    EXPECT_NEAR(usual.pin->z, usual.bounds.max.z, 0.01F);
    EXPECT_EQ(part_named(with_door_pivot(usual.bounds.center()), "door_front_left").pin, usual.pin);

    const Vec3 inset = *usual.pin - Vec3{0.03F, 0, 0.08F};
    EXPECT_LT(glm::distance(*part_named(with_door_pivot(inset), "door_front_left").pin, inset), 0.01F);
}

TEST(Hinges, APivotAtTheRearEdgeMakesARearHingedDoor) {
    const Vehicle car = with_door_pivot(*part_named(rigged(sedan(), coarse), "door_front_left").latch);
    const PartDef& door = part_named(car, "door_front_left");
    EXPECT_GT(opening(car, door, tip(door, {0, 0, 1})).x, 0.6F);
    EXPECT_NEAR(door.latch->z, door.bounds.max.z, 0.01F);
}

TEST(Hinges, AHoodHingedAtTheNoseTiltsForwardAndStillComesLooseInAHardCrash) {
    const Vec3 nose = *part_named(rigged(sedan(), coarse), "hood").latch;
    const Vehicle car = rigged(sedan(), {.max_edge_m = 0.0F, .parts = {{.name = "hood", .pin = nose}}});
    const PartDef& hood = part_named(car, "hood");
    EXPECT_GT(opening(car, hood, tip(hood, {0, 0, -1})).y, 0.6F);
    for (const auto& [energy_j, stays] : {std::pair{100e3F, true}, {800e3F, false}}) {
        World world;
        const BodyId body = *world.add_body(car.rig);
        world.dent(body, {nose, {0, 0, -1}, energy_j, Striker::wall()});
        world.step(0.01F);
        world.step(0.01F);
        const PartStatus status = world.part(body, static_cast<int>(&hood - car.rig->def().parts.data()));
        EXPECT_EQ(status.state == PartState::attached && !status.held, stays) << energy_j;
    }
}

TEST(Hinges, OtherPeoplesDoorsSwingOutAndAClamshellTiltsForward) {
    SKIP_WITHOUT_VEHICLES();
    expect_usual_swings(rigged(imported(vehicles_folder() / "sketchbook.glb"), coarse));
    expect_usual_swings(rigged(imported(vehicles_folder() / "concept.glb"), coarse), true);
}

TEST(Trim, StuckOnADoorGoesWithItUnlessItIsCalledBody) {
    Model model = block_car();
    Bounds door;
    for (const Vec3& corner : std::ranges::find(model.meshes, "door_left", &Mesh::name)->positions) {
        door.include(corner);
    }
    const Vec3 skin{door.max.x, door.center().y, door.center().z};
    add_box(model, "handle", skin, skin + Vec3{0.04F, 0.03F, 0.15F});
    add_box(model, "flag", skin, skin + Vec3{0.15F, 0.03F, 0.03F});
    const auto reach_m = [&](const RigOverrides& overrides) {
        return bounds_where(rigged(model, overrides), [](const MeshRole& role) { return role.part == 0; }).size().x -
               door.size().x;
    };
    EXPECT_NEAR(reach_m(coarse), 0.04F, 0.002F);
    EXPECT_NEAR(reach_m({.max_edge_m = 0.0F, .body = {"handle"}}), 0.0F, 0.002F);
}

TEST(Contours, APartsPointsAndAPanesFrameSpanTheirMeshes) {
    const Vehicle car = rigged(sedan(), coarse);
    const RigDef& def = car.rig->def();
    const auto expect_span = [&](const std::vector<Vec3>& points, int MeshRole::* role, int index) {
        Bounds spanned;
        std::ranges::for_each(points, [&](const Vec3& point) { spanned.include(point); });
        const Bounds drawn = bounds_where(car, [&](const MeshRole& its) { return its.*role == index; });
        EXPECT_LT(std::max(glm::distance(spanned.min, drawn.min), glm::distance(spanned.max, drawn.max)), 0.09F);
    };
    for (int i = 0; i < std::ssize(def.parts); ++i) {
        SCOPED_TRACE(def.parts[i].name);
        expect_span(def.parts[i].points, &MeshRole::part, i);
    }
    for (int i = 0; i < std::ssize(def.panes); ++i) {
        const PaneDef& pane = def.panes[i];
        SCOPED_TRACE(pane.name);
        expect_span(pane.frame, &MeshRole::pane, i);
        EXPECT_GT(glm::dot(*pane.normal, pane.bounds.center() - car.rig->bounds().center()), 0.4F);
        for (const Vec3& point : pane.frame) {
            EXPECT_LT(std::abs(glm::dot(point - pane.frame.front(), *pane.normal)), 0.12F);
        }
    }
}

} // namespace
} // namespace crushform::test
