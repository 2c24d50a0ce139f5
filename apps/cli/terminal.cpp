#include "cli/terminal.hpp"

#include "core/text/text_encoding.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace crushform::cli {
namespace {

void write(std::FILE* stream, std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stream);
}

/// Replaces whatever progress is showing.
void show_progress(const std::string& text) {
    const char* term = std::getenv("TERM");
    if (isatty(STDERR_FILENO) != 0 && (term == nullptr || std::string_view{term} != "dumb")) {
        write(stderr, "\r\x1b[K" + text);
    }
}

void write_line(std::FILE* stream, std::string_view prefix, std::string_view text) {
    show_progress({});
    write(stream, std::string{prefix} + printable(text) + '\n');
    std::fflush(stream);
}

bool steers_terminal(std::string_view character) {
    const auto between = [&](std::string_view first, std::string_view last) {
        return character >= first && character <= last;
    };
    // UTF-8 sorts as its code points do. The last two ranges are U+2028-202E and U+2066-2069.
    const std::string general_punctuation = "\xE2\x80";
    const std::string isolates = "\xE2\x81";
    return character < " " || between("\x7F", "\xC2\x9F") ||
           between(general_punctuation + '\xA8', general_punctuation + '\xAE') ||
           between(isolates + '\xA6', isolates + '\xA9');
}

} // namespace

std::string printable(std::string_view text) {
    constexpr std::string_view hex = "0123456789abcdef";
    std::string shown;
    while (!text.empty()) {
        const std::size_t length = utf8_length(text);
        const std::string_view character = text.substr(0, std::max<std::size_t>(length, 1));
        if (length > 0 && !steers_terminal(character)) {
            shown += character;
        } else {
            for (const char letter : character) {
                const auto byte = static_cast<unsigned char>(letter);
                shown += {'\\', 'x', hex[byte >> 4], hex[byte & 15]};
            }
        }
        text.remove_prefix(character.size());
    }
    return shown;
}

void print_line(std::string_view line) {
    write_line(stdout, {}, line);
}

void print_note(std::string_view line) {
    write_line(stderr, {}, line);
}

void print_warning(std::string_view message) {
    write_line(stderr, "warning: ", message);
}

void print_error(std::string_view message) {
    write_line(stderr, "error: ", message);
}

void print_document(std::string_view document) {
    show_progress({});
    write(stdout, document);
    if (!document.ends_with('\n')) {
        write(stdout, "\n");
    }
}

Progress::Progress(std::string_view activity) : activity_(printable(activity)) {
    show_progress(activity_ + "...");
}

Progress::~Progress() {
    show_progress({});
}

void Progress::update(double fraction) {
    const int percent = fraction > 0.0 ? static_cast<int>(std::min(fraction, 1.0) * 100.0) : 0;
    if (percent != percent_) {
        percent_ = percent;
        show_progress(activity_ + "... " + std::to_string(percent) + "%");
    }
}

} // namespace crushform::cli
