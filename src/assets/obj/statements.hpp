#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace crushform::assets {

/// Walks the statements of an OBJ or MTL file whose lines end in `\n`, passing over comments and empty lines.
class Statements {
public:
    explicit Statements(std::string_view text) : unread_(text) {}

    /// False at the end. The views from the last statement then lapse.
    bool next();

    /// In lower case.
    [[nodiscard]] const std::string& keyword() const { return keyword_; }
    /// What follows the keyword, up to a comment.
    [[nodiscard]] const std::vector<std::string_view>& words() const { return words_; }
    /// From a word to the end of the line, for names, which may hold spaces and number signs.
    [[nodiscard]] std::string name(std::size_t first_word = 0) const;
    /// "line N", for a message.
    [[nodiscard]] std::string place() const { return "line " + std::to_string(line_number_); }
    [[nodiscard]] std::size_t line_number() const { return line_number_; }
    /// Whether the text stops within this statement's line.
    [[nodiscard]] bool is_unfinished() const { return is_unfinished_; }

private:
    std::string_view take_line();

    std::string_view unread_;
    std::string line_;
    std::string keyword_;
    std::string_view rest_;
    std::vector<std::string_view> words_;
    std::size_t line_number_ = 0;
    bool is_unfinished_ = false;
};

/// Nothing unless the whole word is a finite number. Exporters that follow their locale write a decimal comma.
std::optional<float> parse_number(std::string_view word);

} // namespace crushform::assets
