#pragma once

#include "core/scratches/scratches.hpp"

#include <optional>

namespace crushform::detail {

/// Gathers the steps in which one thing slides along a body into scrapes.
class Slide {
public:
    /// Whether a contact slides enough to mark paint.
    static bool is_sliding(const Contact& contact);

    /// For a contact that is sliding. One on another face of the body than those before it ends their scrape, and
    /// that is returned.
    std::optional<Scrape> add(const Contact& contact);
    /// After a step's contacts. A slide gives its first step at once, for the sparks, and then a scrape each interval.
    std::optional<Scrape> finish_step(float dt_s, float interval_s);
    void drop() { *this = {}; }
    [[nodiscard]] bool is_pending() const { return gathered_.work_j > 0; }

private:
    Scrape take();

    /// Its normal and slide are sums, weighted by work.
    Scrape gathered_;
    /// What this step touched, and what the one before did: the paint between them was passed over too.
    Bounds touched_;
    Bounds touched_before_;
    Vec3 last_normal_{0.0F};
    /// Until the next scrape may be given.
    float wait_s_ = 0.0F;
};

} // namespace crushform::detail
