#pragma once

#include "sandbox/game.hpp"
#include "sandbox/live/file_watch.hpp"

namespace crushform::sandbox {

/// Here and below, a setting that a network game's machines share is refused while one is played.
Result<std::string> run_console_line(Game& game, std::string_view line);

/// Keeps the world's settings and the renderer's looks in step with their files.
class LiveSettings {
public:
    explicit LiveSettings(Game& game);

    /// Reloads what has changed. A file with a mistake is told of, and its last good version stays.
    void poll();
    /// Why a file is not in force; empty if all are.
    [[nodiscard]] const std::string& fault() const { return file_fault_.empty() ? look_fault_ : file_fault_; }

    /// At console priority.
    Status set(std::span<const Assignment> assignments);
    /// Gives a setting back to the file, or to its default.
    Status reset(std::string_view key);

private:
    [[nodiscard]] Result<Settings> read() const;
    /// Puts `base` in force, under every value of console priority but that of `dropped_key`.
    Status rebase(Settings base, std::string_view dropped_key);
    void poll_file();
    void poll_looks();

    Game& game_;
    /// The last good version, without the console's values.
    Settings base_;
    FileWatch file_;
    std::vector<std::filesystem::path> look_paths_;
    FileWatch looks_;
    std::string file_fault_;
    std::string look_fault_;
};

} // namespace crushform::sandbox
