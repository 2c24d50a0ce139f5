#pragma once

#include "pictures/animation.hpp"
#include "pictures/particle_frame.hpp"
#include "scenes/run.hpp"

namespace crushform::cli {

/// Films the part of a run that its scenario calls worth watching, with a camera that follows the first car.
class Film {
public:
    Film(pictures::Studio& studio, const Vehicle& vehicle, const scenes::Run& run);

    /// Call it before the first step and after each. It takes a frame if one is due.
    Status watch();
    Result<std::vector<std::byte>> finish();

private:
    [[nodiscard]] pictures::Frame frame() const;
    /// Moves the shards and particles on by the latest step, and adds those that were thrown in it.
    void throw_debris();

    pictures::Studio& studio_;
    const Vehicle& vehicle_;
    const scenes::Run& run_;
    const scenes::Showing& showing_;
    pictures::Animation animation_;
    gl::ShardSystem shards_;
    pictures::Particles particles_;
    /// Of each car, when it was last watched.
    std::vector<Pose> poses_;
    float watched_at_s_ = 0.0F;
    /// When a torn part was last seen waiting to drop.
    float action_until_s_ = 0.0F;
    /// A frame's length is known only when the next is taken.
    std::optional<Image> held_;
    float held_at_s_ = 0.0F;
};

} // namespace crushform::cli
