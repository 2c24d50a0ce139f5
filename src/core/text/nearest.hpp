#pragma once

#include <span>
#include <string>
#include <string_view>

namespace crushform {

/// Only ASCII letters are folded, so the answer does not depend on the locale.
bool equal_ignoring_case(std::string_view a, std::string_view b);

/// The known word that `word` is most likely a slip for, or an empty view if none is close. Letter case is ignored.
std::string_view nearest(std::string_view word, std::span<const std::string_view> known);

/// The advice that ends an error about an unknown word: `did you mean "x"?`, or else `use one of x, y, z`.
std::string suggest(std::string_view word, std::span<const std::string_view> known);

} // namespace crushform
