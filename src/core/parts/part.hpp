#pragma once

#include <crushform/rig.hpp>

#include "core/colliders/piece_list.hpp"
#include "core/parts/guide.hpp"

namespace crushform::detail {

/// A part's state with the hold told apart. The stream and damage files hold these numbers.
enum class Phase : std::uint8_t { attached = 0, swinging = 1, held = 2, detached = 3, gone = 4 };

inline constexpr int no_storage = -1;

/// One part of one body.
struct Part {
    [[nodiscard]] PartState state() const {
        constexpr std::array states{PartState::attached, PartState::swinging, PartState::attached, PartState::detached,
                                    PartState::gone};
        return states[static_cast<int>(phase)];
    }
    [[nodiscard]] bool has_fallen() const { return phase >= Phase::detached; }
    /// Whether it needs a hull, and a visit in each step.
    [[nodiscard]] bool is_loose() const { return phase != Phase::attached && phase != Phase::gone; }

    // These two are the lasting state. The rest is only kept close between machines.
    Phase phase = Phase::attached;
    bool hangs_from_latch = false;

    bool hull_is_stale = true;
    /// For a held part: whether the host has had a step in which to look around it, and what tore it off.
    bool was_swept = false;
    float tear_strength = 1.0F;

    Hinge hinge;
    /// On the dented part, as of its coming loose or the latest step.
    HingeFrame frame;
    /// Since it came loose or, once it has fallen, since it fell.
    float age_s = 0.0F;

    /// Once it has fallen: the pool's copy of the dents, scratches and dirt that it fell with, if there were any.
    int storage = no_storage;
    /// Null until it has one.
    std::shared_ptr<const Piece> hull;
    Motion fallen;
    /// How long it has been sinking.
    std::optional<float> sinking_s;

    /// Only where the body is not simulated, so it is kept apart. A checkpoint never restores one.
    std::shared_ptr<Guide> guide;
};

} // namespace crushform::detail
