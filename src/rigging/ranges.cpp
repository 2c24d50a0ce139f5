#include "core/rig/checks.hpp"
#include "rigging/corrections.hpp"
#include "rigging/frame.hpp"
#include "rigging/rigger.hpp"

namespace crushform::rigging {

namespace {

/// False for what is not a number.
bool is_within(float value, float low, float high) {
    return value >= low && value <= high;
}

} // namespace

Status check_overrides(const RigOverrides& overrides) {
    if (overrides.forward && overrides.up && line_of(*overrides.forward) == line_of(*overrides.up)) {
        return Error{"forward and up lie along the same axis; change one of them"};
    }
    if (const float length_m = overrides.length_m.value_or(1.0F); !is_within(length_m, 0.3F, 50.0F)) {
        return Error{"length_m is " + rounded(length_m) + "; it must be from 0.3 to 50"};
    }
    if (const float edge_m = overrides.max_edge_m.value_or(0.0F); edge_m != 0.0F && !is_within(edge_m, 0.005F, 50.0F)) {
        return Error{"max_edge_m is " + rounded(edge_m) + "; it must be 0, or from 0.005 to 50"};
    }
    if (!is_within(overrides.yaw_rad.value_or(0.0F), -6.3F, 6.3F)) {
        return Error{"yaw_rad is " + rounded(*overrides.yaw_rad) + "; it must be within one turn"};
    }
    RigDef def{.profile = overrides.profile, .colliders = overrides.colliders};
    def.mass_kg = overrides.mass_kg.value_or(def.mass_kg);
    def.center_of_mass = overrides.center_of_mass.value_or(def.center_of_mass);
    def.lattice.along = overrides.lattice_along.value_or(def.lattice.along);
    def.lattice.up = overrides.lattice_up.value_or(def.lattice.up);
    def.lattice.across = overrides.lattice_across.value_or(def.lattice.across);
    def.lattice.bounds = {overrides.lattice_min.value_or(Vec3{-detail::farthest_m}),
                          overrides.lattice_max.value_or(Vec3{detail::farthest_m})};
    if (!glm::all(glm::lessThan(def.lattice.bounds.min, def.lattice.bounds.max))) {
        return Error{"lattice.min must be under lattice.max in all three numbers, and both within 30 m of the origin"};
    }
    def.front_crumple_m = overrides.front_crumple_m.value_or(0.0F);
    def.rear_crumple_m = overrides.rear_crumple_m.value_or(0.0F);
    for (const WheelOverride& given : overrides.wheels) {
        const WheelDef usual;
        def.wheels.push_back({given.name, given.center.value_or(usual.center), given.radius_m.value_or(usual.radius_m),
                              given.width_m.value_or(usual.width_m)});
    }
    const Bounds anywhere{Vec3{0.0F}, Vec3{0.0F}};
    for (const PartOverride& given : overrides.parts) {
        correct(def.parts.emplace_back(PartDef{.name = subject_of(given), .bounds = anywhere}), given);
    }
    for (const PaneOverride& given : overrides.panes) {
        correct(def.panes.emplace_back(PaneDef{.name = subject_of(given), .bounds = anywhere}), given);
    }
    return detail::check_rig(def, {});
}

} // namespace crushform::rigging
