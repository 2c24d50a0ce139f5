#include "core/replication/plausibility.hpp"

namespace crushform::detail {
namespace {

/// Taken for a body whose motion the server is not told.
constexpr float unknown_speed_mps = 120.0F;
/// For falls, blasts, moving scenery, and a server's view that lags. Harm to another's car gets less.
constexpr float own_margin_mps = 20.0F;
constexpr float share_margin_mps = 4.0F;
constexpr float reach_margin_m = 1.0F;
/// How far two machines may disagree on where a body is, in distance and in time.
constexpr float place_margin_m = 3.0F;
constexpr float lag_s = 0.6F;
/// Friction takes no more than this many times a body's weight.
constexpr float most_friction_g = 100.0F;

float closing_mps(const Party& own, const Party* other) {
    return own.speed.mps().value_or(unknown_speed_mps) +
           (other != nullptr ? other->speed.mps().value_or(unknown_speed_mps) : 0.0F);
}

float radius_m(const Body& body) {
    return glm::length(body.rig->bounds().size()) / 2;
}

} // namespace

void TopSpeed::note(const Body& body, double now_s, double memory_s) {
    if (body.motion_frame == 0) {
        return;
    }
    if (now_s - since_s_ > memory_s) {
        earlier_mps_ = std::exchange(latest_mps_, 0.0F).value_or(0.0F);
        since_s_ = now_s;
    }
    const float speed_mps =
        glm::length(body.motion.velocity_mps) + glm::length(body.motion.angular_velocity_radps) * radius_m(body);
    latest_mps_ = std::max(latest_mps_.value_or(0.0F), speed_mps);
}

std::optional<float> TopSpeed::mps() const {
    return latest_mps_ ? std::optional{std::max(*latest_mps_, earlier_mps_)} : std::nullopt;
}

float most_energy_j(const Party& own, const Party* other, bool is_share) {
    const float speed_mps = closing_mps(own, other) + (is_share ? share_margin_mps : own_margin_mps);
    // Between a wall and a heavier vehicle, a body takes that one's energy.
    return 0.5F * std::max(own.body.rig->def().mass_kg, other != nullptr ? other->body.rig->def().mass_kg : 0.0F) *
           speed_mps * speed_mps;
}

bool is_plausible(const Hit& hit, const Party& own, const Party* other) {
    const DamageControls& controls = own.body.controls;
    const std::optional<float> cap_m = std::get<Hit>(*decode(encode_hit(hit.impact, cap_of(controls)))).max_crush_m;
    const Impact& impact = hit.impact;
    const Striker& striker = impact.striker;
    const float aside_m = glm::length(glm::cross(own.body.rig->bounds().center() - impact.point, impact.direction));
    const float reach_m =
        radius_m(own.body) + striker.half_length_m + striker.half_width_m + striker.radius_m + reach_margin_m;
    return (!cap_m || (hit.max_crush_m && *hit.max_crush_m <= *cap_m)) && aside_m <= reach_m &&
           impact.energy_j <= controls.multiplier * most_energy_j(own, other, false);
}

bool is_plausible(const Scrape& scrape, const Party& own, const Party* other, const NetworkSettings& settings) {
    const Bounds& bounds = own.body.rig->bounds();
    const DamageControls& controls = own.body.controls;
    const float slide_m = (closing_mps(own, other) + own_margin_mps) * scrape.duration_s;
    return controls.scratches && glm::all(glm::greaterThanEqual(scrape.touched.max + reach_margin_m, bounds.min)) &&
           glm::all(glm::lessThanEqual(scrape.touched.min - reach_margin_m, bounds.max)) &&
           scrape.duration_s <= settings.max_scrape_slide_s + 0.005F &&
           scrape.work_j <= controls.multiplier * most_friction_g * 9.81F * own.body.rig->def().mass_kg * slide_m;
}

bool were_near(const Party& first, const Party& second, double age_s) {
    if (!first.speed.mps() || !second.speed.mps()) {
        return true;
    }
    const auto center = [](const Body& body) { return body.motion.pose.apply(body.rig->bounds().center()); };
    const float gap_m =
        glm::distance(center(first.body), center(second.body)) - radius_m(first.body) - radius_m(second.body);
    return gap_m <= place_margin_m + closing_mps(first, &second) * (static_cast<float>(age_s) + lag_s);
}

} // namespace crushform::detail
