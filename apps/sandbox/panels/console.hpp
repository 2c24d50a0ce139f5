#pragma once

#include <crushform/result.hpp>

#include <deque>
#include <functional>
#include <string_view>
#include <vector>

namespace crushform::sandbox {

/// What has been typed and answered, and what could be typed next.
class Console {
public:
    struct Entry {
        enum class Kind { typed, reply, error };

        std::string text;
        Kind kind = Kind::reply;
    };
    using Run = std::function<Result<std::string>(std::string_view line)>;

    Console();

    [[nodiscard]] const std::deque<Entry>& log() const { return log_; }
    /// `help` and `clear` are its own. Any other line goes to `run`.
    void submit(std::string_view line, const Run& run);
    /// The line so many places later among those submitted. Past the newest it is empty.
    std::string recall(int step);

    /// The whole lines that this one could become: names that start with it or else hold it, or a setting's choices.
    static std::vector<std::string> candidates(std::string_view line);
    /// The line, carried on as far as its candidates agree.
    static std::string complete(std::string_view line);

private:
    void add(std::string text, Entry::Kind kind);

    std::deque<Entry> log_;
    std::deque<std::string> history_;
    int recalled_ = 0;
};

} // namespace crushform::sandbox
