#pragma once

#include "scenes/stage.hpp"

#include <crushform/gl.hpp>
#include <crushform/rigging.hpp>

#include <filesystem>

/// A window in which to drive, wreck and tune a car.
namespace crushform::sandbox {

/// The files and flags that the game was made from.
struct Sources {
    /// A model or a rig file. It changes when another car is swapped in.
    std::filesystem::path car;
    /// For `load_vehicle`: what the command line corrected about that car.
    RigOverrides overrides;
    /// Empty if there is none.
    std::filesystem::path settings;
    std::string device_profile;
};

struct ShownCar {
    const Vehicle* vehicle = nullptr;
    scenes::Car* car = nullptr;
    BodyId body;
    /// Where it is drawn in this frame, which is between two physics steps.
    Pose pose;
};

/// What the latest frame took on this thread.
struct Timings {
    /// From the start of the frame before to the start of this one.
    float frame_s = 0.0F;
    /// Of all the frame's steps: physics, damage and the network.
    float steps_s = 0.0F;
    int steps = 0;
    /// Drawing the scene, and waiting for the picture to be shown.
    float draw_s = 0.0F;
};

struct Network {
    enum class Role { alone, host, guest };

    Role role = Role::alone;
    /// That a host has let in.
    int guests = 0;
    /// Totals that this machine has sent.
    std::uint64_t damage_bytes = 0;
    std::uint64_t motion_bytes = 0;
    /// Of all the cars' damage.
    std::uint64_t hash = 0;
};

enum class Tone { note, error };

/// The running game, as its panels, sound and file watching see it. Keep nothing from it from one frame to the next,
/// but for body handles that `World::contains` still knows.
class Game {
public:
    /// Physics always takes steps of this length. Slow motion takes fewer of them.
    static constexpr float step_s = 1.0F / 60;

    virtual ~Game() = default;

    [[nodiscard]] virtual scenes::Stage& stage() = 0;
    [[nodiscard]] World& world() { return stage().world(); }
    [[nodiscard]] virtual gl::Renderer& renderer() = 0;

    [[nodiscard]] virtual std::span<const ShownCar> cars() const = 0;
    /// One of `cars`.
    [[nodiscard]] virtual const ShownCar& player() const = 0;
    [[nodiscard]] virtual const Sources& sources() const = 0;
    /// Makes it the player's car at once, in the same place and with the same damage if that loads. `file` becomes
    /// `Sources::car`. Refused in a network game, or if it cannot be driven.
    virtual Status swap_vehicle(Vehicle vehicle, const std::filesystem::path& file) = 0;

    [[nodiscard]] virtual const gl::Camera& camera() const = 0;
    /// From the world to OpenGL's clip space, which fills the window.
    [[nodiscard]] virtual Mat4 view_projection() const = 0;
    /// Panels cover this share of the window's width, on the right. The view turns and widens to keep the car clear of
    /// them.
    virtual void set_covered(float share) = 0;

    /// Game seconds for each real one: 0 when paused, and under 1 in slow motion.
    [[nodiscard]] virtual float time_scale() const = 0;
    [[nodiscard]] virtual const Timings& timings() const = 0;
    [[nodiscard]] virtual Network network() const = 0;

    /// Shows a line over the picture for a few seconds; an error stays longer.
    virtual void say(std::string message, Tone tone = Tone::note) = 0;
};

} // namespace crushform::sandbox
