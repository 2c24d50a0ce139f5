#pragma once

#include <crushform/jolt.hpp>

#include "scenes/physics.hpp"
#include "sedan.hpp"
#include "src/jolt/convert.hpp"

namespace crushform::test {

/// The foremost part of a kind that is not on the right.
inline int front_left(PartKind kind) {
    const std::vector<PartDef>& parts = sedan().rig->def().parts;
    const auto found = std::ranges::max_element(parts, {}, [&](const PartDef& part) {
        return part.kind == kind && part.bounds.center().x > -0.1F ? part.bounds.center().z : -99.0F;
    });
    return static_cast<int>(found - parts.begin());
}

inline const PartDef& def_of(int part) {
    return sedan().rig->def().parts[part];
}

/// Where a point of a part's closed place is in the world.
inline Vec3 carried(const World& world, const scenes::Car& car, int part, const Vec3& point) {
    const PartStatus status = world.part(car.body(), part);
    return status.fallen ? status.pose.apply(point) : car.pose().apply(status.pose.apply(point));
}

inline Vec3 middle_of(const World& world, const scenes::Car& car, int part) {
    const Vec3 rest = world.rig(car.body()).def().parts[part].bounds.center();
    return carried(world, car, part, world.deform_point(car.body(), rest, part));
}

/// Of a loose part's hull, in the world.
inline Bounds hull_bounds(const World& world, const scenes::Car& car, int part) {
    Bounds bounds;
    for (const Vec3& point : world.part_hull(car.body(), part).value_or(ColliderPiece{}).points) {
        bounds.include(carried(world, car, part, point));
    }
    return bounds;
}

/// A sedan that stands at the origin, and its driver's door.
struct Yard {
    explicit Yard(const Settings& settings = {}) : stage(settings), car(**stage.add_car(sedan().rig)) {}

    void wait(float seconds) { dents_over(stage, car, seconds); }
    void step() { stage.step(1.0F / 60); }
    [[nodiscard]] PartStatus status(int part) const { return world.part(car.body(), part); }
    [[nodiscard]] Vec3 middle(int part) const { return middle_of(world, car, part); }
    [[nodiscard]] Bounds bounds(int part) const { return hull_bounds(world, car, part); }

    /// Tears the door off, and lets it come to rest.
    void drop_door() {
        world.tear_off_part(car.body(), door);
        wait(4);
    }

    /// Lays a fallen part flat, with its middle at a point.
    void throw_part(int part, const Vec3& middle, const Vec3& velocity = Vec3{0.0F}) {
        const Quat flat = glm::angleAxis(glm::radians(90.0F), Vec3{0, 0, 1});
        world.tear_off_part(car.body(), part);
        world.report_fallen_motion(car.body(), part, {{middle - flat * def_of(part).bounds.center(), flat}, velocity});
    }

    scenes::Stage stage;
    World& world = stage.world();
    scenes::Car& car;
    int door = front_left(PartKind::door);
};

} // namespace crushform::test
