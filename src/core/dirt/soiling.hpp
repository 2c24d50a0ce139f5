#pragma once

#include "core/dirt/rules.hpp"

namespace crushform::detail {

/// Where one body stands between updates of its dirt, and between events.
struct Soiling {
    /// Whether it is on the list of bodies whose dirt needs steps.
    bool is_listed = false;
    /// Whether this step's wheel reports have a tire throwing something.
    bool is_driven = false;
    /// Whether the weather or a tire has brought anything since the last update.
    bool has_doses = false;
    /// Whether its dirt has changed since the sides were last compared with those of the last event.
    bool has_news = false;
    Dose weather;
    float until_update_s = 0.0F;
    float uncleared_s = 0.0F;
    /// Set while it is off the list because its dirt only dries, too slowly to show yet.
    std::optional<double> napping_since_s;
    /// When the world is next due to wake it, or a time that has passed.
    double alarm_s = 0.0;
    /// Steps that are simulated again on dirt that was not rewound do nothing to it.
    double paused_until_s = 0.0;

    /// What the last event said, and when.
    std::array<DirtAmounts, zone_count> announced{};
    std::optional<double> announced_s;
};

} // namespace crushform::detail
