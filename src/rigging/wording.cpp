#include "rigging/wording.hpp"

#include "core/text/nearest.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <vector>

namespace crushform::rigging {

Error Origins::error(std::string_view subject, const std::string& cause) const {
    const auto line = lines.find(subject);
    const std::string& origin = subject.empty() || line == lines.end() ? elsewhere : line->second;
    return {origin.empty() ? cause : origin + ": " + cause};
}

std::string in_quotes(std::string_view name) {
    std::string text{name};
    std::ranges::replace_if(text, [](unsigned char c) { return c < 0x20 || c == 0x7F; }, '?');
    return '"' + text + '"';
}

std::string rounded(float number) {
    std::array<char, 64> text{};
    char* const end = text.data() + text.size();
    return {text.data(), std::abs(number) >= 100.0F
                             ? std::to_chars(text.data(), end, number, std::chars_format::fixed, 0).ptr
                             : std::to_chars(text.data(), end, number, std::chars_format::general, 3).ptr};
}

std::string advice_for(std::string_view name, std::span<const std::string> known) {
    const std::vector<std::string_view> views{known.begin(), known.end()};
    if (const std::string_view close = nearest(name, views); !close.empty()) {
        return "did you mean " + in_quotes(close) + "?";
    }
    constexpr std::size_t most_listed = 8;
    std::string advice = known.empty() ? "there are none" : "there are";
    for (std::size_t i = 0; i < std::min(known.size(), most_listed); ++i) {
        advice += (i == 0 ? " " : ", ") + in_quotes(known[i]);
    }
    return known.size() > most_listed ? advice + " and " + std::to_string(known.size() - most_listed) + " more"
                                      : advice;
}

std::string UniqueNames::take(const std::string& wanted) {
    std::string name = wanted;
    while (!taken_.emplace(name, 1).second) {
        name = wanted + "_" + std::to_string(++taken_[wanted]);
    }
    return name;
}

} // namespace crushform::rigging
