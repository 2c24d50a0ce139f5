#pragma once

#include "core/scratches/scratches.hpp"

#include <optional>

namespace crushform::detail {

/// Gathers the steps in which one thing slides along a body into scrapes.
class Slide {
public:
    /// Whether a contact slides enough to mark paint.
    static bool is_sliding(const Contact& contact);

    /// For a contact that is sliding. One on another face of the body than those before it starts a new scrape.
    void add(const Contact& contact);
    /// After a step's contacts.
    void finish_step(float dt_s);
    /// The work that waits to be taken.
    [[nodiscard]] float pending_j() const { return gathered_.work_j + ended_.work_j; }
    /// The oldest, of which there must be one.
    Scrape take();

private:
    /// Its normal and slide are sums, weighted by work.
    Scrape gathered_;
    /// On an earlier face. Of several, only the hardest is kept.
    Scrape ended_;
    /// What this step touched, and what the one before did: the paint between them was passed over too.
    Bounds touched_;
    Bounds touched_before_;
    Vec3 last_normal_{0.0F};
};

} // namespace crushform::detail
