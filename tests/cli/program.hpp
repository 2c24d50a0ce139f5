#pragma once

#include "support/scratch_folder.hpp"

#include <gtest/gtest.h>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <vector>

namespace crushform::test {

/// What one run of the program did.
struct Outcome {
    /// The exit status, or 128 + the signal that ended it.
    int status = -1;
    std::string out;
    std::string err;
};

/// Runs the real `crushform` in a folder of its own, with no environment variables at all.
class ProgramTest : public testing::Test {
protected:
    [[nodiscard]] Outcome run(std::vector<std::string> arguments) const {
        const ScratchFolder streams;
        arguments.insert(arguments.begin(), CRUSHFORM_PROGRAM);
        std::vector<char*> argv(arguments.size() + 1, nullptr);
        std::ranges::transform(arguments, argv.begin(), [](std::string& argument) { return argument.data(); });
        std::array<char*, 1> environment{nullptr};

        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_addopen(&actions, 0, "/dev/null", O_RDONLY, 0);
        posix_spawn_file_actions_addopen(&actions, 1, (streams.path() / "out").c_str(), O_WRONLY | O_CREAT, 0600);
        posix_spawn_file_actions_addopen(&actions, 2, (streams.path() / "err").c_str(), O_WRONLY | O_CREAT, 0600);
        // The C library that the toolchain targets cannot change folder in the child.
        const std::filesystem::path before = std::filesystem::current_path();
        std::filesystem::current_path(folder.path());
        pid_t child = 0;
        const int failure = posix_spawn(&child, argv[0], &actions, nullptr, argv.data(), environment.data());
        std::filesystem::current_path(before);
        posix_spawn_file_actions_destroy(&actions);

        int status = 0;
        if (failure != 0 || waitpid(child, &status, 0) != child) {
            return {.err = "cannot run " + arguments[0]};
        }
        return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), streams.read("out"),
                streams.read("err")};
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
