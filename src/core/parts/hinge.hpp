#pragma once

#include <crushform/parts.hpp>
#include <crushform/settings.hpp>

#include <limits>

namespace crushform::detail {

/// A closed part's hinge line and the mass about it.
struct HingeFrame {
    Vec3 pin{0.0F};
    Vec3 axis{0.0F, 1.0F, 0.0F};
    /// From the line to the center of mass.
    Vec3 arm{0.0F};
    /// Inertia about the line, over mass.
    float gyration_m2 = 1.0F;
    /// Inertia about the center of mass, over inertia about the line.
    float inertia_ratio = 0.25F;
    /// From the line to the farthest point.
    float radius_m = 1.0F;
    float open_angle_rad = 1.0F;

    [[nodiscard]] Pose turned(float angle_rad) const;
    [[nodiscard]] HingeFrame moved_by(const Pose& pose) const;
};

/// What the body did to a hinge over one step, in body space.
struct Jolting {
    Vec3 gravity_mps2{0.0F};
    /// The change of the pin's velocity, with any boost.
    Vec3 pin_change_mps{0.0F};
    Vec3 spin_radps{0.0F};
    Vec3 spin_change_radps{0.0F};
};

/// What the things that touch a part leave it of its swing.
struct HingeLimits {
    struct Limit {
        float angle_rad;
        float speed_radps = 0.0F;
        /// The depth that a radian of turn makes at the touch.
        float lever_m = 1.0F;
    };

    /// `angle_rad` is where the part was when the touch was found.
    void add(const PartTouch& touch, const HingeFrame& frame, float angle_rad);

    Limit least{-std::numeric_limits<float>::infinity()};
    Limit most{std::numeric_limits<float>::infinity()};
    /// The deepest touch of an open part that no turn can relieve.
    float jam_m = 0.0F;
};

/// What a step put a hinge through.
struct HingeLoad {
    /// The hardest impulse from a touch or the open stop, over the part's mass.
    float blow_mps = 0.0F;
    /// How deep something is in the part that it cannot turn away from.
    float trapped_m = 0.0F;
};

/// One swinging part: an angle between two stops.
struct Hinge {
    /// What game code has asked of it.
    enum class Drive : std::uint8_t { none, opening, propped, closing };

    /// A springy stop bottoms out this far past its angle, so that no jolt swings a part through its own car.
    static constexpr float spring_travel_rad = 0.44F;

    /// Closed and still, with the settings that a hinge keeps.
    static Hinge from(const LoosePartSettings& settings);

    HingeLoad advance(const HingeFrame& frame, const Jolting& jolting, const HingeLimits& limits, float dt_s);

    float angle_rad = 0.0F;
    float speed_radps = 0.0F;
    /// The total that it has swung by itself.
    float travel_rad = 0.0F;
    float spring = 0.0F;
    float damping = 0.0F;
    float bounciness = 0.0F;
    Drive drive = Drive::none;

private:
    [[nodiscard]] float acceleration(const HingeFrame& frame, const Jolting& jolting, float dt_s) const;
    [[nodiscard]] float stop_acceleration(float open_angle_rad) const;
    void follow_drive(float open_angle_rad);
    void meet_limits(const HingeFrame& frame, const HingeLimits& limits, HingeLoad& load);
};

} // namespace crushform::detail
