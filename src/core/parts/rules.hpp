#pragma once

#include <crushform/events.hpp>

#include "core/lattice/lattice.hpp"
#include "core/parts/part.hpp"

/// When a part comes loose, tears off, drops and sinks. None of these needs a world.
namespace crushform::detail {

/// The crush at a part's mounts, as multiples of its thresholds.
struct MountCrush {
    MountCrush(const PartDef& def, const Profile& profile, const Lattice* dents);

    [[nodiscard]] bool is_harmless() const { return loosening < 1 && detaching < 1; }

    float loosening = 0.0F;
    float detaching = 0.0F;
    bool hangs_from_latch = false;
};

struct Tear {
    PartReason reason;
    float strength;
};

/// Whether a step's load or the shaking so far takes a swinging part off its hinge.
std::optional<Tear> find_tear(const Part& part, const PartDef& def, const Profile& profile, const HingeLoad& load,
                              const LoosePartSettings& settings);

/// Whether the thing keeps a part that crush has torn off in its place.
bool holds_in_place(const PartTouch& touch, const LoosePartSettings& settings);

/// How a part moves as it leaves a body. `pose` and `frame` are the part's, in body space.
Motion launch(const Part& part, const PartDef& def, const Pose& pose, const HingeFrame& frame, const Motion& body);

/// How far a fallen part has sunk into the ground, along `down`.
float sunk_m(const Part& part, const Vec3& down, const LoosePartSettings& settings);

} // namespace crushform::detail
