#pragma once

#include "assets/toml_document.hpp"

#include <cstddef>
#include <string>
#include <vector>

namespace crushform::rig_file {

/// A text file that is edited in its own bytes, whatever its encoding and line ends.
class TextBuffer {
public:
    explicit TextBuffer(std::span<const std::byte> bytes);

    [[nodiscard]] std::span<const std::byte> bytes() const { return std::as_bytes(std::span{raw_}); }
    [[nodiscard]] std::size_t line_count() const { return lines_.size(); }
    /// One letter for each character, with `?` for any that is not ASCII. Lines count from 1.
    [[nodiscard]] const std::string& line(std::size_t number) const { return lines_[number - 1].letters; }
    [[nodiscard]] TomlPlace end_of(std::size_t number) const { return {number, line(number).size() + 1}; }

    /// `text` is UTF-8 with `\n` line ends, and goes beyond ASCII only within TOML's double quotes.
    void replace(TomlPlace begin, TomlPlace end, std::string_view text);

private:
    struct Line {
        std::string letters;
        /// Where each character starts in `raw_`, and then the line's end.
        std::vector<std::size_t> offsets;
    };

    [[nodiscard]] bool is_utf16() const { return big_endian_ || little_endian_; }
    [[nodiscard]] unsigned unit_at(std::size_t offset) const;
    [[nodiscard]] std::string encoded(std::string_view text) const;
    void find_lines();

    std::string raw_;
    bool big_endian_ = false;
    bool little_endian_ = false;
    bool is_utf8_ = true;
    /// That of the first line.
    std::string line_end_;
    std::vector<Line> lines_;
};

} // namespace crushform::rig_file
