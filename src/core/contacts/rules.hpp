#pragma once

#include <crushform/settings.hpp>

namespace crushform::detail {

/// All that one thing did to a body in one step.
struct Touch {
    /// The energy dissipated each second, a share of friction's included.
    float strength_w = 0.0F;
    float speed_mps = 0.0F;
};

/// Decides which of one contact's hits may dent, so that a stacked or pinned car is not ground flat.
class ContactRules {
public:
    enum class Verdict {
        rests,
        dents,
        /// Dents, and begins a crash: the metal is loaded afresh.
        crashes,
    };

    /// `threshold_w` is the profile's.
    Verdict touch(const Touch& touch, float dt_s, float threshold_w, const ContactSettings& settings);

    /// A step without a hit. Returns whether the contact goes on.
    bool outlasts(float dt_s, const ContactSettings& settings);

private:
    [[nodiscard]] bool in_crash_window(const ContactSettings& settings) const;
    [[nodiscard]] bool is_spike(const Touch& touch, const ContactSettings& settings) const;

    bool started_ = false;
    bool was_resting_ = false;
    float window_age_s_ = 0.0F;
    float quiet_s_ = 0.0F;
    /// The running mean of the strength.
    float level_w_ = 0.0F;
};

} // namespace crushform::detail
