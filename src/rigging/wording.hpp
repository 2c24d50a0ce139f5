#pragma once

#include <crushform/result.hpp>

#include <map>
#include <span>
#include <string>
#include <string_view>

namespace crushform::rigging {

/// Where overrides were written, so that an error can point at the line.
struct Origins {
    /// `file:line` for a key such as `length_m`, or for the name of a node or an item.
    std::map<std::string, std::string, std::less<>> lines;
    /// Starts an error about anything else. May be empty.
    std::string elsewhere;

    [[nodiscard]] Error error(std::string_view subject, const std::string& cause) const;
};

/// A name from a user's file, in quotes and on one line.
std::string in_quotes(std::string_view name);

/// A number to three significant digits, or whole from 100 up.
std::string rounded(float number);

/// `did you mean "x"?`, or else a few of the known names.
std::string advice_for(std::string_view name, std::span<const std::string> known);

/// Hands out names, adding `_2`, `_3` and so on to one that is taken.
class UniqueNames {
public:
    std::string take(const std::string& wanted);

private:
    /// Each name that is taken, and the last number added to it.
    std::map<std::string, int> taken_;
};

} // namespace crushform::rigging
