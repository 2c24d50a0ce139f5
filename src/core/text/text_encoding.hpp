#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace crushform {

/// The length of the well-formed UTF-8 character that starts the text, or 0 if it starts with none.
std::size_t utf8_length(std::string_view text);

/// A text file as editors save it (UTF-8, UTF-16 or Windows-1252), as UTF-8 with `\n` line ends and no byte order mark.
std::string decode_text(std::span<const std::byte> bytes);

} // namespace crushform
