#include "core/glass/rules.hpp"

#include "core/math/quantize.hpp"

namespace crushform::detail {
namespace {

/// No measured figures were found, so these are chosen to match what crash tests show.
struct Toughness {
    float shattering_bend_m;
    float shattering_j;
};
constexpr Toughness tempered{0.04F, 1200.0F};
constexpr Toughness laminated{0.16F, 6000.0F};
constexpr float cracking_bend_m = 0.022F;
/// A cracked pane gathers a further crack for each this much more.
constexpr float further_bend_m = 0.012F;
constexpr float cracking_j = 15.0F;
constexpr float light_crush_m = 0.04F;
constexpr float light_breaking_j = 15.0F;
/// A striker no wider than this, such as a bullet or a hammer, strikes where its line meets the glass.
constexpr float small_striker_m = 0.15F;
/// A wider one strikes a pane if it pressed deepest this near it.
constexpr float near_pane_m = 0.06F;

const Toughness& toughness_of(const PaneDef& def) {
    return *def.laminated ? laminated : tempered;
}

bool is_small(const Striker& striker) {
    return std::max(striker.half_length_m, striker.half_width_m) + striker.radius_m <= small_striker_m;
}

bool is_within(const Bounds& bounds, const Vec3& point, float margin_m) {
    return glm::distance(glm::clamp(point, bounds.min, bounds.max), point) <= margin_m;
}

/// A point or direction of body space, as a thing at `middle` on a swung and dented part meets it when closed and at
/// rest.
struct RestView {
    RestView(const Vec3& middle, const Lattice* dents, const Pose& pose)
        : undo(glm::conjugate(pose.rotation)), origin(pose.position), shift(dented(dents, middle) - middle) {}

    [[nodiscard]] Vec3 point(const Vec3& in_body) const { return undo * (in_body - origin) - shift; }

    Quat undo;
    Vec3 origin;
    Vec3 shift;
};

} // namespace

Bend::Bend(const PaneDef& def, const Lattice* dents) : point(def.frame.front()) {
    std::array<Vec3, 32> moves{};
    Vec3 mean{0.0F};
    for (std::size_t i = 0; i < def.frame.size(); ++i) {
        moves[i] = dented(dents, def.frame[i]) - def.frame[i];
        mean += moves[i] / static_cast<float>(def.frame.size());
    }
    const std::span used = std::span{moves}.first(def.frame.size());
    const auto farthest_from = [&](const Vec3& move) {
        return std::ranges::max_element(used, {},
                                        [&](const Vec3& other) { return glm::dot(other - move, other - move); });
    };
    const auto first = farthest_from(mean);
    const auto second = farthest_from(*first);
    amount = quantize<std::uint16_t>(glm::distance(*first, *second), position_unit_m);
    point = def.frame[(glm::length(*first) >= glm::length(*second) ? first : second) - used.begin()];
}

bool Bend::is_harmless(const Profile& profile) const {
    return static_cast<float>(amount) * position_unit_m < cracking_bend_m * profile.glass_strength;
}

PaneBlow make_blow(const Vec3& rest, float strength) {
    const auto units = [](float value) { return quantize<std::int16_t>(value, position_unit_m); };
    return {.point = {units(rest.x), units(rest.y), units(rest.z)},
            .wear = quantize<std::uint16_t>(strength, 1.0F / full_wear)};
}

std::optional<PaneBlow> bending_blow(const Pane& pane, const PaneDef& def, const Profile& profile,
                                     const Lattice* dents) {
    const Bend bend{def, dents};
    const float more_m = static_cast<float>(bend.amount - pane.bend) * position_unit_m / profile.glass_strength;
    if (more_m < (pane.wear == 0 ? cracking_bend_m : further_bend_m)) {
        return std::nullopt;
    }
    // Each further crack starts a little way along the frame from the worst bend, and all start just inside it.
    const Vec3 other = def.frame[scramble(bend.amount) % def.frame.size()];
    const Vec3 start = glm::mix(bend.point, other, pane.wear == 0 ? 0.0F : 0.35F);
    PaneBlow blow =
        make_blow(glm::mix(start, def.bounds.center(), 0.15F), more_m / toughness_of(def).shattering_bend_m);
    blow.bend = bend.amount;
    return blow;
}

std::optional<PaneBlow> direct_blow(const Impact& impact, const Dent& dent, const PaneDef& def, const Profile& profile,
                                    const Lattice* dents, const Pose& pose) {
    const float energy_j = impact.energy_j / profile.glass_strength;
    const bool aims = is_small(impact.striker);
    if (energy_j < cracking_j || (!aims && dent.changed.empty())) {
        return std::nullopt;
    }
    const RestView view{def.bounds.center(), dents, pose};
    const Vec3 direction = view.undo * impact.direction;
    const float facing = -glm::dot(direction, *def.normal);
    const Vec3 from = view.point(aims ? impact.point : dent.point);
    const float height_m = glm::dot(from - def.bounds.center(), *def.normal);
    if (facing < 0.1F || (!aims && std::abs(height_m) > near_pane_m)) {
        return std::nullopt;
    }
    const Vec3 point = aims ? from + direction * (height_m / facing) : from - *def.normal * height_m;
    if (!is_within(def.bounds, point, aims ? impact.striker.radius_m : 0.0F)) {
        return std::nullopt;
    }
    return make_blow(point, std::max(energy_j / toughness_of(def).shattering_j, 0.02F));
}

std::uint16_t light_crush(const LightDef& def, const Lattice* dents) {
    return quantize<std::uint16_t>(glm::distance(dented(dents, def.bounds.center()), def.bounds.center()),
                                   position_unit_m);
}

float crush_on_light(const Light& light, const LightDef& def, const Profile& profile, const Lattice* dents) {
    return static_cast<float>(light_crush(def, dents) - light.crush) * position_unit_m /
           (light_crush_m * profile.glass_strength);
}

float blow_on_light(const Impact& impact, const LightDef& def, const Profile& profile, const Lattice* dents,
                    const Pose& pose, const Bounds& body) {
    if (!is_small(impact.striker)) {
        return 0.0F;
    }
    const RestView view{def.bounds.center(), dents, pose};
    const Vec3 direction = view.undo * impact.direction;
    const Vec3 from = view.point(impact.point);
    // A line that meets the light on its way out of the body has been stopped long before.
    if (glm::dot(direction, (def.bounds.center() - body.center()) / body.size()) >= 0) {
        return 0.0F;
    }
    float enters = -1e9F;
    float leaves = 1e9F;
    for (int axis = 0; axis < 3; ++axis) {
        const float pace = std::abs(direction[axis]) > 1e-6F ? direction[axis] : 1e-6F;
        const float low = (def.bounds.min[axis] - impact.striker.radius_m - from[axis]) / pace;
        const float high = (def.bounds.max[axis] + impact.striker.radius_m - from[axis]) / pace;
        enters = std::max(enters, std::min(low, high));
        leaves = std::min(leaves, std::max(low, high));
    }
    return enters <= leaves ? impact.energy_j / (light_breaking_j * profile.glass_strength) : 0.0F;
}

} // namespace crushform::detail
