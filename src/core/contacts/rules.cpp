#include "core/contacts/rules.hpp"

#include <algorithm>

namespace crushform::detail {
namespace {

/// The level forgets at this pace.
constexpr float level_memory_s = 0.25F;
/// Sums of steps fall a little short of round times.
constexpr float clock_slack_s = 1e-5F;

bool is_sliding(const Touch& touch, const ContactSettings& settings) {
    return touch.speed_mps >= settings.rest_speed_mps;
}

} // namespace

bool ContactRules::in_crash_window(const ContactSettings& settings) const {
    return window_age_s_ + clock_slack_s < settings.crash_window_s;
}

bool ContactRules::is_spike(const Touch& touch, const ContactSettings& settings) const {
    return touch.strength_w >= settings.spike_ratio * level_w_;
}

ContactRules::Verdict ContactRules::touch(const Touch& touch, float dt_s, float threshold_w,
                                          const ContactSettings& settings) {
    const bool strong = touch.strength_w > threshold_w;
    const bool spike = strong && is_spike(touch, settings);
    if (spike) {
        window_age_s_ = 0.0F;
    }
    const bool active = spike || in_crash_window(settings) || is_sliding(touch, settings);
    const bool crashes = spike && was_resting_;

    level_w_ += (touch.strength_w - level_w_) * (started_ ? dt_s / (dt_s + level_memory_s) : 1.0F);
    started_ = true;
    was_resting_ = !active;
    window_age_s_ += dt_s;
    quiet_s_ = 0.0F;
    if (!strong || !active) {
        return Verdict::rests;
    }
    return crashes ? Verdict::crashes : Verdict::dents;
}

bool ContactRules::outlasts(float dt_s, const ContactSettings& settings) {
    window_age_s_ += dt_s;
    const bool is_hitch = dt_s > settings.gap_s;
    quiet_s_ = is_hitch ? 0.0F : quiet_s_ + dt_s;
    return quiet_s_ + clock_slack_s < settings.gap_s;
}

} // namespace crushform::detail
