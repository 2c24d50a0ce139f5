#pragma once

#include <crushform/model.hpp>

#include <span>

namespace crushform::pictures {

/// sRGB and opacity, each from 0 to 1.
using Color = Vec4;

constexpr Color rgb(unsigned hex, float opacity = 1.0F) {
    return {static_cast<float>(hex >> 16U) / 255.0F, static_cast<float>((hex >> 8U) & 255U) / 255.0F,
            static_cast<float>(hex & 255U) / 255.0F, opacity};
}

namespace colors {
inline constexpr Color page = rgb(0x111318);
inline constexpr Color panel = rgb(0x1C1F26);
inline constexpr Color rule = rgb(0x323743);
inline constexpr Color text = rgb(0xF1F3F6);
inline constexpr Color faint_text = rgb(0x9AA3B2);
inline constexpr Color accent = rgb(0xFFB02E);
inline constexpr Color reference = rgb(0x5AA9F0);
} // namespace colors

/// In pixels from the top left corner.
struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    [[nodiscard]] int right() const { return x + width; }
    [[nodiscard]] int bottom() const { return y + height; }
    [[nodiscard]] Rect inset(int by) const { return {x + by, y + by, width - 2 * by, height - 2 * by}; }
};

/// An opaque picture to paint on. Whatever falls outside it is dropped.
class Canvas {
public:
    Canvas(int width, int height, const Color& background);

    void blend(int x, int y, const Color& color);
    void fill(const Rect& rect, const Color& color);
    void paste(const Image& image, int x, int y);
    /// Paints where the image is opaque, in one color.
    void stencil(const Image& image, int x, int y, const Color& color);
    /// A smooth line through the points.
    void stroke(std::span<const Vec2> points, float width, const Color& color);

    [[nodiscard]] const Image& image() const { return image_; }

private:
    Image image_;
};

} // namespace crushform::pictures
