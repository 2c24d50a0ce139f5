#pragma once

#include <crushform/damage.hpp>

/// Doors, hoods, trunks, bumpers and mirrors that come loose. A part is named by its index in the rig.
namespace crushform {

enum class PartState { attached, swinging, detached, gone };

/// Where something is in the world, and how it moves.
struct Motion {
    Pose pose;
    /// Of the point at the pose's position.
    Vec3 velocity_mps{0.0F};
    Vec3 angular_velocity_radps{0.0F};
};

struct PartStatus {
    PartState state = PartState::attached;
    /// Crush has torn it off, but something is in its way, so it still counts as attached. It is detached when it
    /// drops.
    bool held = false;
    /// Whether it has left the body, by itself or on the part that carries it.
    bool fallen = false;
    /// False once it, or the part that carries it, is gone.
    bool visible = true;
    /// Moves its dented meshes and its hull from their closed place: within body space or, if it is fallen, to the
    /// world.
    Pose pose;
    /// From closed, toward open.
    float angle_rad = 0.0F;
    float speed_radps = 0.0F;
};

/// What a host needs to find the things that a swinging or held part touches.
struct PartSweep {
    BodyId body;
    int part = 0;
    /// Report whatever is this near its hull, and vehicles as far as `vehicle_reach_m` + `lookahead_s` × their speed.
    float reach_m = 0.0F;
    float vehicle_reach_m = 0.0F;
    float lookahead_s = 0.0F;
};

/// Something at or near a part's hull, in body space. The part's own body is never one.
struct PartTouch {
    /// On the hull.
    Vec3 point{0.0F};
    /// The way that the other thing pushes the part.
    Vec3 normal{0.0F, 1.0F, 0.0F};
    /// Negative for a gap.
    float depth_m = 0.0F;
    /// Of the other thing at the point, relative to the body.
    Vec3 velocity_mps{0.0F};
    bool is_vehicle = false;
};

} // namespace crushform
