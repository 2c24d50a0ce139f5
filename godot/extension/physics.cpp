// What the scripts report of each physics step, and the shapes that they give the engine.

#include "core.hpp"
#include "hard_stop.hpp"
#include "records.hpp"

namespace crushform::godot {

void fields(Fields& each, Mover& it) {
    each("center", it.center)("velocity", it.velocity_mps)("spin", it.spin_radps)("inverse_mass", it.inverse_mass);
    each("inverse_inertia", it.inverse_inertia)("friction", it.friction)("contacts", it.contacts);
}

void fields(Fields& each, Stop& it) {
    each("other", it.other)("normal", it.normal)("foremost", it.foremost)("touched", it.touched)("crush_j", it.crush_j);
    each("friction_j", it.friction_j)("speed_mps", it.speed_mps)("slide_mps", it.slide_mps);
}

void fields(Fields& each, Contact& it) {
    each("other", it.other)("other_body", it.other_body)("impact", it.impact)("friction_j", it.friction_j);
    each("speed_mps", it.speed_mps)("slide_mps", it.slide_mps)("touched", it.touched);
}

void fields(Fields& each, PartSweep& it) {
    each("body", it.body)("part", it.part)("reach_m", it.reach_m)("vehicle_reach_m", it.vehicle_reach_m);
    each("lookahead_s", it.lookahead_s);
}

void fields(Fields& each, PartTouch& it) {
    each("point", it.point)("normal", it.normal)("depth_m", it.depth_m)("velocity_mps", it.velocity_mps);
    each("is_vehicle", it.is_vehicle);
}

void fields(Fields& each, PartStatus& it) {
    each.put("state", it.state)
        .put("held", it.held)
        .put("fallen", it.fallen)
        .put("visible", it.visible)
        .put("pose", it.pose);
}

void fields(Fields& each, Motion& it) {
    each("pose", it.pose)("velocity", it.velocity_mps)("spin", it.angular_velocity_radps);
}

void fields(Fields& each, ColliderPiece& it) {
    each.put("key", it.key).put("points", it.points).put("radius_m", it.radius_m);
}

namespace {

/// A piece that the dents have left by less than this is kept as it is.
constexpr float least_lag_m = 0.02F;
/// What a wheel stands on: the point, the normal (zero in the air), and the load and tread speed as X and Y.
constexpr std::size_t vectors_a_wheel = 3;

/// The pieces, with their corners moved by what has been dented since they were built. A hard stop does all its
/// crushing at once, and the car can close the gap that this leaves only if its shapes give way at once too.
Fields present_collider(Core& core, BodyId body) {
    const Collider collider = core.world.collider(body);
    bool is_authored = collider.authored;
    std::vector<Variant> pieces;
    for (ColliderPiece piece : collider.pieces) {
        std::vector<Vec3> points{piece.points.begin(), piece.points.end()};
        float most_lag_m = 0.0F;
        for (Vec3& point : points) {
            const Vec3 lag = core.world.collider_deforms(body) ? core.world.collider_lag(body, point) : Vec3{0.0F};
            most_lag_m = std::max(most_lag_m, glm::length(lag));
            point += lag;
        }
        if (most_lag_m > least_lag_m) {
            is_authored = false;
            piece.points = points;
            piece.key ^= core.world.state_hash(body);
        }
        pieces.push_back(to_godot(piece));
    }
    return Fields{}.put("authored", is_authored).put("pieces", pieces);
}

void report_wheels(Core& core, BodyId body, const std::vector<Pose>& hubs, const std::vector<Vec3>& grounds,
                   const std::vector<std::string>& surfaces) {
    const std::size_t count = core.world.rig(body).def().wheels.size();
    if (hubs.size() != count || grounds.size() != vectors_a_wheel * count || surfaces.size() != count) {
        throw std::runtime_error{"there must be one report for each wheel"};
    }
    std::vector<TireContact> contacts(count);
    std::vector<WheelReport> reports;
    for (std::size_t i = 0; i < count; ++i) {
        const Vec3* ground = &grounds[vectors_a_wheel * i];
        contacts[i] = {ground[0], ground[1]};
        reports.push_back(
            {hubs[i], {&contacts[i], ground[1] == Vec3{0.0F} ? 0U : 1U}, ground[2].x, surfaces[i], ground[2].y});
    }
    core.world.report_wheels(body, reports);
}

Fields wheel_of(Core& core, BodyId body, int index) {
    const WheelStatus wheel = core.world.wheel(body, core.checked(body, &RigDef::wheels, index));
    Fields status;
    status.put("mount", core.world.wheel_mount(body, index)).put("punctured", wheel.punctured).put("grip", wheel.grip);
    status.put("radius_m", wheel.radius_m).put("speed_mps", wheel.speed_mps);
    if (const Surface* surface = wheel.surface) {
        status.put("surface", surface->name).put("sound", surface->sound).put("effect", surface->effect);
    }
    return status;
}

void add_part_methods(Methods& methods) {
    methods.add("part", [](Core& core, BodyId body, int part) {
        return core.world.part(body, core.checked(body, &RigDef::parts, part));
    });
    methods.add("part_hull", [](Core& core, BodyId body, int part) {
        return core.world.part_hull(body, core.checked(body, &RigDef::parts, part)).value_or(ColliderPiece{});
    });
    methods.add("part_sweeps", [](Core& core) { return core.world.part_sweeps(); });
    methods.add("report_touches", [](Core& core, BodyId body, int part, const std::vector<PartTouch>& touches) {
        core.world.report_touches(body, core.checked(body, &RigDef::parts, part), touches);
    });
    methods.add("fallen_motion", [](Core& core, BodyId body, int part) {
        return core.world.fallen_motion(body, core.checked(body, &RigDef::parts, part));
    });
    methods.add("report_fallen_motion", [](Core& core, BodyId body, int part, const Motion& motion) {
        core.world.report_fallen_motion(body, core.checked(body, &RigDef::parts, part), motion);
    });
}

} // namespace

void add_physics_methods(Methods& methods) {
    methods.add("report_motion",
                [](Core& core, BodyId body, const Pose& pose, const Vec3& velocity, const Vec3& spin,
                   const Vec3& gravity) { core.world.report_motion(body, {pose, velocity, spin}, gravity); });
    methods.add("find_stops", [](Core&, const Mover& vehicle, const std::vector<Mover>& others, float dt_s) {
        return find_stops(vehicle, others, dt_s);
    });
    methods.add("energy_share", [](Core& core, BodyId own, const Impact& on_own, BodyId other, const Impact& on_other) {
        return energy_share(core.world.resistance(own, on_own), core.world.resistance(other, on_other),
                            on_own.energy_j);
    });
    methods.add("report_contact", [](Core& core, BodyId body, const Contact& contact) {
        core.world.report_contacts(body, {&contact, 1});
    });
    methods.add("update_colliders", [](Core& core) { return core.world.update_colliders(); });
    methods.add("collider", present_collider);
    methods.add("report_wheels", report_wheels);
    methods.add("wheel", wheel_of);
    add_part_methods(methods);
}

} // namespace crushform::godot
