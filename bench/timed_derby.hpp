#pragma once

#include <crushform/rig.hpp>
#include <crushform/settings.hpp>

#include <memory>

namespace crushform::bench {

inline constexpr float frame_s = 1.0F / 60.0F;

struct DerbyRules {
    int cars = 64;
    /// Without it, Crushform has no part in the derby, and cars keep their authored colliders.
    bool has_damage = true;
    /// With 0, everything runs on this thread and is timed by the processor's clock, and a worker's tasks run between
    /// frames. Otherwise this many threads, this one among them, share Jolt's job system, and the wall clock is read.
    int workers = 0;
};

/// What one frame took, in microseconds.
struct FrameCost {
    /// The adapter's two calls, its contact listener, and taking the atlas patches.
    double game_thread_us = 0.0;
    /// The tasks that were left for a worker.
    double worker_us = 0.0;
    /// Jolt's update, less that listener.
    double physics_us = 0.0;

    [[nodiscard]] double crushform_us() const { return game_thread_us + worker_us; }
    [[nodiscard]] double whole_us() const { return crushform_us() + physics_us; }
};

/// What has happened in a derby so far.
struct DerbyTally {
    int hits = 0;
    int scrapes = 0;
    int parts_fallen = 0;
    int collider_builds = 0;
    std::size_t atlas_patches = 0;
    /// Of every car's damage.
    std::uint64_t hash = 0;
};

/// A derby in mud, whose arena has the same room for each car however many there are.
class TimedDerby {
public:
    static Result<std::unique_ptr<TimedDerby>> create(const std::shared_ptr<const Rig>& rig, const Settings& settings,
                                                      const DerbyRules& rules);
    virtual ~TimedDerby() = default;

    virtual FrameCost step() = 0;
    [[nodiscard]] virtual DerbyTally tally() const = 0;
};

/// The processor time of this program, which other programs on the machine do not add to.
double processor_us();

} // namespace crushform::bench
