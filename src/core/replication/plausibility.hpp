#pragma once

#include "core/stream/change.hpp"
#include "core/world/state.hpp"

/// Whether physics could have done what a client says. Every limit is generous: it stops a cheat from wrecking a car
/// across the map, not from shaving its own dents.
namespace crushform::detail {

/// The fastest that a body has lately moved, as the server's world was told.
class TopSpeed {
public:
    /// It is remembered for between one and two of `memory_s`.
    void note(const Body& body, double now_s, double memory_s);
    /// None for a body whose motion was never reported.
    [[nodiscard]] std::optional<float> mps() const;

private:
    std::optional<float> latest_mps_;
    float earlier_mps_ = 0.0F;
    double since_s_ = 0.0;
};

/// A body in a report.
struct Party {
    const Body& body;
    const TopSpeed& speed;
};

/// The most that one contact could have cost `own`, before its multiplier. `other` may be null.
float most_energy_j(const Party& own, const Party* other, bool is_share);
bool is_plausible(const Hit& hit, const Party& own, const Party* other);
bool is_plausible(const Scrape& scrape, const Party& own, const Party* other, const NetworkSettings& settings);
/// Whether the two could have touched that long ago.
bool were_near(const Party& first, const Party& second, double age_s);

} // namespace crushform::detail
