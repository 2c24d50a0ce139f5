#pragma once

#include "core/dents/press.hpp"
#include "core/glass/pane.hpp"

/// What cracks a pane and breaks a light. A null lattice stands for an undamaged one.
namespace crushform::detail {

/// How far dents have moved two points of a pane's frame relative to each other, in position units, and the worse one.
struct Bend {
    Bend(const PaneDef& def, const Lattice* dents);

    /// Whether it would leave a new pane intact.
    [[nodiscard]] bool is_harmless(const Profile& profile) const;

    std::uint16_t amount = 0;
    Vec3 point{0.0F};
};

/// `pane` is left at 0 in both.
std::optional<PaneBlow> bending_blow(const Pane& pane, const PaneDef& def, const Profile& profile,
                                     const Lattice* dents);
/// `pose` is that of the part that carries the pane.
std::optional<PaneBlow> direct_blow(const Impact& impact, const Dent& dent, const PaneDef& def, const Profile& profile,
                                    const Lattice* dents, const Pose& pose);
/// `strength` is 1 for a blow that shatters a new pane.
PaneBlow make_blow(const Vec3& rest, float strength);

/// How far dents have moved a light, in position units.
std::uint16_t light_crush(const LightDef& def, const Lattice* dents);

/// Each is a multiple of what breaks the light.
float crush_on_light(const Light& light, const LightDef& def, const Profile& profile, const Lattice* dents);
float blow_on_light(const Impact& impact, const LightDef& def, const Profile& profile, const Lattice* dents,
                    const Pose& pose, const Bounds& body);

} // namespace crushform::detail
