#include "core/text/nearest.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

namespace crushform {
namespace {

char lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// Counts the letters to insert, delete or replace, and the neighbors to swap.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older(b.size() + 1);
    std::vector<std::size_t> last(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(last.begin(), last.end(), std::size_t{0});
    for (std::size_t i = 1; i <= a.size(); ++i) {
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t replace = lower(a[i - 1]) == lower(b[j - 1]) ? 0 : 1;
            row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + replace});
            if (i > 1 && j > 1 && lower(a[i - 1]) == lower(b[j - 2]) && lower(a[i - 2]) == lower(b[j - 1])) {
                row[j] = std::min(row[j], older[j - 2] + 1);
            }
        }
        older.swap(last);
        last.swap(row);
    }
    return last.back();
}

/// True for a key typed without its table or its unit: `gap_s` or `contact.gap` for `contact.gap_s`.
bool is_shortened(std::string_view word, std::string_view whole) {
    if (word.size() < 3 || word.size() >= whole.size()) {
        return false;
    }
    const std::size_t rest = whole.size() - word.size();
    return (whole[word.size()] == '_' && equal_ignoring_case(word, whole.substr(0, word.size()))) ||
           (whole[rest - 1] == '.' && equal_ignoring_case(word, whole.substr(rest)));
}

} // namespace

bool equal_ignoring_case(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, {}, lower, lower);
}

std::string_view nearest(std::string_view word, std::span<const std::string_view> known) {
    const std::size_t reach = std::clamp<std::size_t>(word.size() / 3, 1, 4);
    std::string_view best;
    std::size_t best_distance = reach + 1;
    for (const std::string_view candidate : known) {
        if (word.size() > candidate.size() + reach) {
            continue;
        }
        std::size_t distance = edit_distance(word, candidate);
        if (is_shortened(word, candidate)) {
            distance = std::min(distance, reach);
        }
        if (distance < best_distance) {
            best = candidate;
            best_distance = distance;
        }
    }
    return best;
}

std::string suggest(std::string_view word, std::span<const std::string_view> known) {
    if (const std::string_view close = nearest(word, known); !close.empty()) {
        return "did you mean \"" + std::string{close} + "\"?";
    }
    std::string advice = "use one of";
    for (std::size_t i = 0; i < known.size(); ++i) {
        advice += i == 0 ? " " : ", ";
        advice += known[i];
    }
    return advice;
}

} // namespace crushform
