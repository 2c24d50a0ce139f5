#include "assets/obj/statements.hpp"

#include "assets/text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

namespace crushform::assets {
namespace {

std::string_view take_word(std::string_view& text) {
    const std::string_view word{text.begin(), std::ranges::find_if(text, is_blank)};
    text = trimmed(text.substr(word.size()));
    return word;
}

} // namespace

std::string_view Statements::take_line() {
    const std::string_view line = unread_.substr(0, unread_.find('\n'));
    is_unfinished_ = line.size() == unread_.size();
    unread_.remove_prefix(std::min(line.size() + 1, unread_.size()));
    ++line_number_;
    return trimmed(line);
}

bool Statements::next() {
    do {
        if (unread_.empty()) {
            return false;
        }
        line_ = take_line();
    } while (line_.empty() || line_.front() == '#');
    while (line_.ends_with('\\')) {
        line_.back() = ' ';
        line_ += take_line();
    }
    rest_ = trimmed(line_);
    keyword_ = lowercase(std::string{take_word(rest_)});
    words_.clear();
    for (std::string_view text = rest_; !text.empty() && text.front() != '#';) {
        words_.push_back(take_word(text));
    }
    return true;
}

std::string Statements::name(std::size_t first_word) const {
    std::string_view text = rest_;
    for (std::size_t i = 0; i < first_word; ++i) {
        take_word(text);
    }
    if (text.size() >= 2 && text.front() == '"' && text.back() == '"') {
        text = text.substr(1, text.size() - 2);
    }
    return std::string{text};
}

std::optional<float> parse_number(std::string_view word) {
    if (word.starts_with('+')) {
        word.remove_prefix(1);
    }
    std::string with_point;
    if (const std::size_t comma = word.find(','); comma != std::string_view::npos) {
        with_point = word;
        with_point[comma] = '.';
        word = with_point;
    }
    // Read as a double, so that a number too small for a float becomes zero.
    double value = 0.0;
    const auto [end, failure] = std::from_chars(word.data(), word.data() + word.size(), value);
    if (failure != std::errc{} || end != word.data() + word.size() ||
        !(std::abs(value) <= std::numeric_limits<float>::max())) {
        return std::nullopt;
    }
    return static_cast<float>(value);
}

} // namespace crushform::assets
