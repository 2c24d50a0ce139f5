#pragma once

#include <crushform/glass.hpp>
#include <crushform/rig.hpp>

#include "core/math/hash.hpp"

#include <glm/gtc/type_precision.hpp>

namespace crushform::detail {

/// The wear at which a pane shatters.
inline constexpr int full_wear = 1000;

/// What adds cracks to a pane. Lengths are in position units.
struct PaneBlow {
    int pane = 0;
    /// On the undamaged body.
    glm::i16vec3 point{0};
    std::uint16_t wear = 0;
    /// The bend of the frame that this blow answers, or 0 for a direct one.
    std::uint16_t bend = 0;
};

/// The lasting state of one pane of one body.
struct Pane {
    struct Crack {
        glm::i16vec3 point{0};
        /// 0 for none.
        std::uint16_t wear = 0;

        bool operator==(const Crack&) const = default;
    };

    bool operator==(const Pane&) const = default;

    [[nodiscard]] PaneState state() const {
        return wear == 0 ? PaneState::intact : wear < full_wear ? PaneState::cracked : PaneState::shattered;
    }
    /// Returns whether it changed anything. A blow near a crack, or one too many, grows the nearest.
    bool take(const PaneBlow& blow);
    void add_to(Hash& hash) const;

    std::array<Crack, 4> cracks{};
    std::uint16_t wear = 0;
    /// Only bending beyond this does more harm: it has cracked the pane already, or the pane was fitted to it.
    std::uint16_t bend = 0;
};

/// The lasting state of one light of one body.
struct Light {
    bool operator==(const Light&) const = default;

    bool broken = false;
    /// The crush that it was fitted to by a repair, in position units.
    std::uint16_t crush = 0;
};

GlassData make_glass_data(const Pane& pane, const PaneDef& def, const Mat4& mesh_to_body);

} // namespace crushform::detail
