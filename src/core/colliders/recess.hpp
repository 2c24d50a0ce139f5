#pragma once

#include <crushform/rig.hpp>

#include "core/colliders/hull.hpp"

namespace crushform::detail {

/// A convex piece of what is left of one collider.
struct Fragment {
    int source = 0;
    Hull hull;
    /// Whether it is all of that collider.
    bool is_whole = false;
};

/// Cuts the places of parts out of a body's undented colliders. Within a part's outline, as seen from outside, the
/// surface under it sinks by its thickness. Where two outlines overlap, it sinks only once.
class Recesses {
public:
    /// They must outlive it.
    explicit Recesses(std::span<const Hull> colliders);

    /// Does nothing if it would take the fragments past `most_fragments`.
    void cut(const PartDef& part, int most_fragments);

    /// In the order of their colliders.
    [[nodiscard]] const std::vector<Fragment>& fragments() const { return fragments_; }

private:
    struct Place;

    [[nodiscard]] std::vector<Plane> floor_in(const Hull& collider, const Place& place) const;
    Hull below(const Hull& hull, const Plane& plane);
    void carve(const Fragment& fragment, const Place& place, std::span<const Plane> floor, std::vector<Fragment>& left);

    std::span<const Hull> colliders_;
    std::vector<Fragment> fragments_;
    HullBuilder builder_;
};

} // namespace crushform::detail
