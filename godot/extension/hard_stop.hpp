#pragma once

#include <crushform/math.hpp>

#include <glm/mat3x3.hpp>

#include <span>
#include <vector>

/// Works out what a physics step dissipated, from the contacts that the engine reports. Neither of Godot's engines
/// gives impulses that can be used, so the stop is solved again from the velocities before it. All is in world space.
namespace crushform::godot {

/// A body as the step left it. One that nothing can move has no inverse mass or inertia.
struct Mover {
    Vec3 center{0.0F};
    Vec3 velocity_mps{0.0F};
    Vec3 spin_radps{0.0F};
    float inverse_mass = 0.0F;
    glm::mat3 inverse_inertia{0.0F};
    /// The rest is between this body and the vehicle.
    float friction = 0.0F;
    /// Four for each contact, as the step began: the point on the vehicle, that on this body, the way that this body
    /// pushes the vehicle, and the vehicle's velocity relative to it.
    std::vector<Vec3> contacts;
};

/// The contacts with one face of another body.
struct Stop {
    int other = 0;
    Vec3 normal{0.0F};
    /// On the other body, where it bore the most.
    Vec3 foremost{0.0F};
    /// On the vehicle.
    std::vector<Vec3> touched;
    float crush_j = 0.0F;
    float friction_j = 0.0F;
    float speed_mps = 0.0F;
    /// Of the other body, over the vehicle.
    Vec3 slide_mps{0.0F};
};

std::vector<Stop> find_stops(const Mover& vehicle, std::span<const Mover> others, float dt_s);

} // namespace crushform::godot
