#pragma once

#include "pictures/canvas.hpp"

#include <crushform/result.hpp>

#include <memory>
#include <string_view>

namespace crushform::pictures {

enum class Align { left, center, right };

struct TextStyle {
    int size_px = 16;
    Color color = colors::text;
    Align align = Align::left;
    bool bold = false;
    /// Longer text is shrunk by up to a third, and then cut short.
    int max_width_px = 4096;
};

/// The TrueType file that is compiled into the program.
std::string_view font_file();

/// Writes in that font.
class Font {
public:
    static Result<Font> load();

    /// Writes one line of UTF-8 on the baseline `y`. Control characters and stray bytes show as U+FFFD.
    void write(Canvas& canvas, std::string_view text, int x, int y, const TextStyle& style) const;
    [[nodiscard]] int measure(std::string_view text, const TextStyle& style) const;

private:
    struct Face;
    std::shared_ptr<Face> face_;
};

} // namespace crushform::pictures
