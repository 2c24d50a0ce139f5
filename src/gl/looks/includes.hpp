#pragma once

#include "shaders/library.hpp"

#include <map>
#include <string>
#include <vector>

namespace crushform::gl {

/// A file under shaders/renderer, compiled into the library; empty if there is none.
std::string_view embedded_file(std::string_view name);

using shaders::DataOffsets;

/// Some lines of a shader, and the file that an error in them is reported in.
struct Passage {
    std::string file;
    std::string text;
};

/// The includes that are made at run time, by name.
using Generated = std::map<std::string, std::vector<Passage>, std::less<>>;

/// The files of shaders/crushform, and those that they need.
Generated generate_includes(const DataOffsets& offsets);

/// One stage's text with its includes expanded, each once. It keeps its own record of where each line came from, since
/// Mesa drops the file number of a `#line` from most errors.
class ShaderSource {
public:
    ShaderSource(std::string_view name, std::string_view defines, const Generated& generated);

    [[nodiscard]] const std::string& text() const { return text_; }
    /// The first error of a driver's log, as "FILE:LINE: CAUSE".
    [[nodiscard]] std::string explain(std::string_view log) const;

private:
    void include(std::string_view name, const Generated& generated);
    void append(const Passage& passage, const Generated& generated);

    std::string text_;
    std::vector<std::string> includes_;
    std::vector<std::string> files_;
    /// For each line of the text: its index in `files_`, and its line there.
    std::vector<std::pair<std::size_t, int>> origins_;
};

/// Takes the first line off a text, and returns it without its end.
std::string_view take_line(std::string_view& text);

} // namespace crushform::gl
