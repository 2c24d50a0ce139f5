#pragma once

#include "support/scratch_folder.hpp"

#include <gtest/gtest.h>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <functional>
#include <thread>
#include <utility>
#include <vector>

namespace crushform::test {

/// The limit is only there to end a test that has failed.
inline bool wait_until(const std::function<bool()>& is_done, double limit_s = 180.0) {
    const auto end = std::chrono::steady_clock::now() + std::chrono::duration<double>{limit_s};
    for (; !is_done(); std::this_thread::sleep_for(std::chrono::milliseconds{20})) {
        if (std::chrono::steady_clock::now() > end) {
            return false;
        }
    }
    return true;
}

/// What one run of the program did.
struct Outcome {
    /// The exit status, or 128 + the signal that ended it.
    int status = -1;
    std::string out;
    std::string err;
};

/// The real `crushform` or another program, with no environment variables but those given. It is killed if it is still
/// running at the end.
class RunningProgram {
public:
    RunningProgram(const std::filesystem::path& folder, std::vector<std::string> arguments,
                   std::vector<std::string> variables = {}, const std::string& program = CRUSHFORM_PROGRAM) {
        arguments.insert(arguments.begin(), program);
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_addopen(&actions, 0, "/dev/null", O_RDONLY, 0);
        posix_spawn_file_actions_addopen(&actions, 1, (streams_.path() / "out").c_str(), O_WRONLY | O_CREAT, 0600);
        posix_spawn_file_actions_addopen(&actions, 2, (streams_.path() / "err").c_str(), O_WRONLY | O_CREAT, 0600);
        // The C library that the toolchain targets cannot change folder in the child.
        const std::filesystem::path before = std::filesystem::current_path();
        std::filesystem::current_path(folder);
        if (posix_spawn(&child_, program.c_str(), &actions, nullptr, pointers(arguments).data(),
                        pointers(variables).data()) != 0) {
            child_ = 0;
            streams_.write("err", "cannot run " + arguments[0]);
        }
        std::filesystem::current_path(before);
        posix_spawn_file_actions_destroy(&actions);
    }
    RunningProgram(const RunningProgram&) = delete;
    RunningProgram& operator=(const RunningProgram&) = delete;
    ~RunningProgram() { stop(SIGKILL); }

    [[nodiscard]] pid_t process() const { return child_; }
    /// What it has printed so far.
    [[nodiscard]] std::string out() const { return streams_.read("out"); }
    [[nodiscard]] std::string err() const { return streams_.read("err"); }

    /// Waits for it to end by itself.
    Outcome finish() {
        if (int status = 0; child_ != 0 && waitpid(std::exchange(child_, 0), &status, 0) > 0) {
            status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
        }
        return {status_, out(), err()};
    }

    Outcome stop(int signal) {
        if (child_ != 0) {
            kill(child_, signal);
        }
        return finish();
    }

private:
    static std::vector<char*> pointers(std::vector<std::string>& texts) {
        std::vector<char*> list(texts.size() + 1, nullptr);
        std::ranges::transform(texts, list.begin(), [](std::string& text) { return text.data(); });
        return list;
    }

    ScratchFolder streams_;
    pid_t child_ = 0;
    int status_ = -1;
};

/// Runs the program in a folder of its own.
class ProgramTest : public testing::Test {
protected:
    [[nodiscard]] Outcome run(std::vector<std::string> arguments) const {
        return RunningProgram{folder.path(), std::move(arguments)}.finish();
    }

    /// The program's working directory.
    ScratchFolder folder;
};

inline std::filesystem::path built_in_sedan() {
    return std::filesystem::path{CRUSHFORM_PROGRAM}.parent_path().parent_path() / "share/crushform/sedan.glb";
}

inline testing::AssertionResult succeeded(const Outcome& outcome) {
    return testing::AssertionResult{outcome.status == 0} << "status " << outcome.status << ": " << outcome.err;
}

/// Passes for that exit status, no output, and one line of error that holds all the words.
inline testing::AssertionResult failed_with(const Outcome& outcome, int status, const std::vector<std::string>& words) {
    const auto is_said = [&](const std::string& word) { return outcome.err.find(word) != std::string::npos; };
    const bool one_error = outcome.err.starts_with("error: ") && std::ranges::count(outcome.err, '\n') == 1;
    const bool passed =
        outcome.status == status && outcome.out.empty() && one_error && std::ranges::all_of(words, is_said);
    return testing::AssertionResult{passed} << "status " << outcome.status << ": " << outcome.err << outcome.out;
}

} // namespace crushform::test
