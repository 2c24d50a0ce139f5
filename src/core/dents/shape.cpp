#include "core/dents/shape.hpp"

#include "core/math/quantize.hpp"

namespace crushform::detail {
namespace {

constexpr float sharpest_rim_m = 0.02F;
constexpr float ratio_unit = 1.0F / 1024.0F;
/// Metal at the striker packs to the rest of its length. Close to 1, so a wall leaves a rounded nose flat.
constexpr float most_squeeze = 0.82F;
/// The least `Field::bend`: the share of that squeeze which is shed across the crushed zone.
constexpr float least_bend = 0.2F;
/// A deep dent's floor is uneven by this much.
constexpr float unevenness_m = 0.03F;

} // namespace

float deepest_crush_m(const RigTables& rig, const Profile& profile, Zone zone) {
    const int axis = face_of(zone).axis;
    return std::min(snap(zone_profile(profile, zone).max_crush, ratio_unit) * rig.bounds.size()[axis],
                    rig.grid.range[axis]);
}

Blow make_blow(const Hit& hit, Zone zone, const RigTables& rig, const Profile& profile) {
    const Impact& impact = hit.impact;
    const ZoneProfile& stiffness = zone_profile(profile, zone);
    const Vec3 width_axis = glm::cross(impact.direction, impact.striker.axis);
    const auto cell_along = [&](const Vec3& axis) { return glm::dot(glm::abs(axis), rig.grid.cell); };
    const float limit_m = hit.max_crush_m.value_or(no_limit_m);
    return {.zone = zone,
            .origin = impact.point,
            .direction = impact.direction,
            .length_axis = impact.striker.axis,
            .width_axis = width_axis,
            .half_length_m = impact.striker.half_length_m + cell_along(impact.striker.axis) / 2,
            .half_width_m = impact.striker.half_width_m + cell_along(width_axis) / 2,
            .rounding = 0.5F / std::max(impact.striker.radius_m, sharpest_rim_m),
            .onset_n_per_m = snap(stiffness.onset_n_per_m, 1.0F),
            .stiffness_n_per_m2 = snap(stiffness.stiffness_n_per_m2, 1.0F),
            .skirt_m = snap(profile.skirt_m),
            .crumple_m = rig.crumple_m[static_cast<int>(zone)],
            .cell_depth_m = cell_along(impact.direction),
            .deepest_m = std::min(deepest_crush_m(rig, profile, zone), limit_m),
            .limit_m = limit_m,
            .buckling = snap(profile.buckling, ratio_unit)};
}

Field make_field(const Blow& blow, float travel_m) {
    // The crushed zone grows with the travel until it fills the crumple zone. It then packs tighter, and reaches into
    // the cabin only when it can pack no more.
    const float growing_m = std::min(1.3F * blow.cell_depth_m + 2.1F * travel_m, blow.crumple_m);
    const float reach_m = std::max(growing_m, (1.0F + least_bend) / most_squeeze * travel_m);
    const float skirt_m = std::min(blow.skirt_m, 0.2F + 2.0F * travel_m);
    return {.travel_m = travel_m,
            .per_skirt = 1.0F / skirt_m,
            .farthest_beside_m = std::max(skirt_m, std::sqrt(travel_m / blow.rounding)) + position_unit_m,
            .per_reach = 1.0F / reach_m,
            .bend = glm::clamp(most_squeeze * reach_m / std::max(travel_m, lattice_unit_m) - 1.0F, least_bend, 1.0F),
            .unevenness = std::min(blow.buckling, 1.0F) * unevenness_m / (travel_m + 0.1F)};
}

} // namespace crushform::detail
