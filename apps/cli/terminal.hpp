#pragma once

#include <string>
#include <string_view>

/// Names and errors carry text from users' files, so all output for people goes through here.
namespace crushform::cli {

/// Spells out control characters, direction overrides and bytes that are not UTF-8, as in `\x1b`.
std::string printable(std::string_view text);

/// Each prints one line, made printable: a result on standard output, the others on standard error.
void print_line(std::string_view line);
void print_note(std::string_view line);
void print_warning(std::string_view message);
void print_error(std::string_view message);

/// Prints a document whose own format has escaped its text, such as JSON, on standard output.
void print_document(std::string_view document);

/// One line of standard error that says how far long work has come, and is erased afterward.
/// It prints nothing unless standard error is a terminal.
class Progress {
public:
    explicit Progress(std::string_view activity);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    /// `fraction` runs from 0 to 1. Cheap enough to call on every step.
    void update(double fraction);

private:
    std::string activity_;
    int percent_ = -1;
};

} // namespace crushform::cli
