#include "core/text/text_encoding.hpp"

namespace crushform {
namespace {

void append_utf8(std::string& text, char32_t code) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    const int more = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text += static_cast<char>((0xFF80U >> more) | (code >> (6 * more)));
    for (int i = more - 1; i >= 0; --i) {
        text += static_cast<char>(0x80U | ((code >> (6 * i)) & 0x3FU));
    }
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
    const auto unit = [&](std::size_t at) -> char32_t {
        const auto first = static_cast<unsigned char>(bytes[at]);
        const auto second = static_cast<unsigned char>(bytes[at + 1]);
        return big_endian ? first * 256U + second : second * 256U + first;
    };
    std::string text;
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
        char32_t code = unit(at);
        if (code >> 10 == 0x36 && at + 3 < bytes.size() && unit(at + 2) >> 10 == 0x37) {
            at += 2;
            code = 0x10000 + ((code & 0x3FFU) << 10) + (unit(at) & 0x3FFU);
        }
        append_utf8(text, code >> 11 == 0x1B ? U'\uFFFD' : code);
    }
    return text;
}

/// Keeps what is UTF-8 and reads each other byte as Windows-1252, so a file edited in both still reads.
std::string from_bytes(std::string_view bytes) {
    constexpr std::u16string_view windows_1252 = u"\u20AC\uFFFD\u201A\u0192\u201E\u2026\u2020\u2021"
                                                 u"\u02C6\u2030\u0160\u2039\u0152\uFFFD\u017D\uFFFD"
                                                 u"\uFFFD\u2018\u2019\u201C\u201D\u2022\u2013\u2014"
                                                 u"\u02DC\u2122\u0161\u203A\u0153\uFFFD\u017E\u0178";
    std::string text;
    while (!bytes.empty()) {
        const std::size_t length = utf8_length(bytes);
        const auto byte = static_cast<unsigned char>(bytes.front());
        if (length > 0) {
            text += bytes.substr(0, length);
        } else {
            append_utf8(text, byte < 0xA0 ? char32_t{windows_1252[byte - 0x80]} : char32_t{byte});
        }
        bytes.remove_prefix(length > 0 ? length : 1);
    }
    return text;
}

} // namespace

std::size_t utf8_length(std::string_view text) {
    if (text.empty()) {
        return 0;
    }
    const auto lead = static_cast<unsigned char>(text.front());
    if (lead < 0x80) {
        return 1;
    }
    const std::size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    if (lead < 0xC2 || lead > 0xF4 || text.size() < length) {
        return 0;
    }
    char32_t code = lead & (0x7FU >> length);
    for (std::size_t i = 1; i < length; ++i) {
        const auto byte = static_cast<unsigned char>(text[i]);
        if (byte >> 6 != 2) {
            return 0;
        }
        code = code << 6 | (byte & 0x3FU);
    }
    const bool overlong = (length == 3 && code < 0x800) || (length == 4 && code < 0x10000);
    const bool surrogate = code >> 11 == 0x1B;
    return overlong || surrogate || code > 0x10FFFF ? 0 : length;
}

std::string decode_text(std::span<const std::byte> bytes) {
    const std::string_view raw{reinterpret_cast<const char*>(bytes.data()), bytes.size()};
    // Without a mark, UTF-16 shows by the zero half of its first character.
    const bool big_endian = raw.starts_with("\xFE\xFF") || (raw.size() > 1 && raw[0] == 0 && raw[1] != 0);
    const bool little_endian = raw.starts_with("\xFF\xFE") || (raw.size() > 1 && raw[0] != 0 && raw[1] == 0);
    const std::string decoded = big_endian || little_endian ? from_utf16(raw, big_endian) : from_bytes(raw);

    std::string_view rest = decoded;
    // DOS tools end a file with Ctrl-Z.
    if (rest.ends_with('\x1A')) {
        rest.remove_suffix(1);
    }
    std::string text;
    while (!rest.empty()) {
        // Files that were joined have a mark at the start of a later line too.
        if ((text.empty() || text.back() == '\n') && rest.starts_with("\xEF\xBB\xBF")) {
            rest.remove_prefix(3);
            continue;
        }
        if (!rest.starts_with("\r\n")) {
            text += rest.front() == '\r' ? '\n' : rest.front();
        }
        rest.remove_prefix(1);
    }
    return text;
}

} // namespace crushform
