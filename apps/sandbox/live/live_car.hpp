#pragma once

#include "sandbox/game.hpp"
#include "sandbox/live/file_watch.hpp"

#include <crushform/rig_file.hpp>

#include <future>

namespace crushform::sandbox {

/// Keeps the player's car in step with its files and with what is tuned on top of them. Each change rigs the car
/// again on another thread, so the car that is driven is the one that a saved file gives.
class LiveCar {
public:
    explicit LiveCar(Game& game);

    /// Starts a reload if the rig file or the model has changed.
    void poll();
    /// Swaps in a car that has been rigged. One that is refused is told of, and the last good one stays.
    void each_frame();
    [[nodiscard]] bool is_rigging() const { return job_.valid(); }
    /// Why the files are not in force; empty if they are.
    [[nodiscard]] const std::string& fault() const { return fault_; }

    /// What has not been saved yet.
    [[nodiscard]] const RigTuning& tuning() const { return wanted_; }
    [[nodiscard]] bool is_tuned() const { return wanted_.profile || !wanted_.parts.empty(); }
    /// Refused if a value is out of range.
    Status tune(RigTuning tuning);

    /// The car's rig file. For a bare model it is a name that is still free, beside the model or, for the built-in
    /// sedan, in the working folder.
    [[nodiscard]] std::filesystem::path destination() const;
    Result<std::filesystem::path> save();

private:
    /// Forgets the tuning if the game has taken another car.
    void follow_game();
    void watch();
    void start(std::string news);
    [[nodiscard]] Status write_new_file(const std::filesystem::path& path) const;

    Game& game_;
    std::shared_ptr<const Rig> rig_;
    std::filesystem::path file_;
    FileWatch files_;
    RigTuning wanted_;
    RigTuning in_force_;
    /// What the tuned profile was made from, so that an edit of the file can be told from a tuned field.
    Profile untuned_;
    std::future<Result<Vehicle>> job_;
    /// What the job that is running is worth by now.
    enum class Job { current, to_repeat, to_drop } job_state_ = Job::current;
    /// Said when the job has succeeded.
    std::string news_;
    std::string fault_;
};

} // namespace crushform::sandbox
