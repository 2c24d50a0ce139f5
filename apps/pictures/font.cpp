#include "pictures/font.hpp"

#include "core/text/text_encoding.hpp"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H

#include <algorithm>

namespace crushform::pictures {

std::string_view embedded_file(std::string_view name);

namespace {

/// More than any line of a picture holds.
constexpr std::size_t max_characters = 400;
/// FreeType measures in 64ths of a pixel.
constexpr int subpixels = 64;

std::u32string decode(std::string_view text) {
    std::u32string characters;
    while (!text.empty() && characters.size() < max_characters) {
        const std::size_t length = utf8_length(text);
        char32_t code = static_cast<unsigned char>(text[0]) & (length > 1 ? 0x7FU >> length : 0x7FU);
        for (std::size_t index = 1; index < length; ++index) {
            code = code << 6U | (static_cast<unsigned char>(text[index]) & 0x3FU);
        }
        const bool is_shown = length > 0 && code >= U' ' && (code < 0x7F || code > 0x9F);
        characters += is_shown ? code : U'\uFFFD';
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return characters;
}

} // namespace

std::string_view font_file() {
    return embedded_file("font.ttf");
}

struct Font::Face {
    FT_Library library = nullptr;
    FT_Face face = nullptr;

    ~Face() { FT_Done_FreeType(library); }

    /// Calls `visit` with each glyph's outline, moved to its place on a line that starts at 0. Returns the width.
    template <typename Visit>
    int lay_out(const std::u32string& characters, const TextStyle& style, Visit visit) const {
        FT_Set_Pixel_Sizes(face, 0, style.size_px);
        const FT_Pos weight = style.bold ? style.size_px * subpixels / 24 : 0;
        FT_Pos pen = 0;
        FT_UInt previous = 0;
        for (const char32_t character : characters) {
            const FT_UInt glyph = FT_Get_Char_Index(face, character);
            FT_Vector kerning{};
            FT_Get_Kerning(face, previous, glyph, FT_KERNING_UNFITTED, &kerning);
            previous = glyph;
            if (FT_Load_Glyph(face, glyph, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP) == 0) {
                pen += kerning.x;
                FT_Outline_EmboldenXY(&face->glyph->outline, weight, weight / 2);
                FT_Outline_Translate(&face->glyph->outline, pen, 0);
                pen += face->glyph->advance.x + weight / 2;
                visit(face->glyph);
            }
        }
        return static_cast<int>(pen / subpixels);
    }

    [[nodiscard]] int width(const std::u32string& characters, const TextStyle& style) const {
        return lay_out(characters, style, [](FT_GlyphSlot) {});
    }
};

Result<Font> Font::load() {
    const std::string_view bytes = font_file();
    Font font;
    font.face_ = std::make_shared<Face>();
    if (FT_Init_FreeType(&font.face_->library) != 0 ||
        FT_New_Memory_Face(font.face_->library, reinterpret_cast<const FT_Byte*>(bytes.data()),
                           static_cast<FT_Long>(bytes.size()), 0, &font.face_->face) != 0) {
        return Error{"the font in this program cannot be read; build it with CRUSHFORM_FONT set to a TrueType file"};
    }
    return font;
}

int Font::measure(std::string_view text, const TextStyle& style) const {
    return face_->width(decode(text), style);
}

void Font::write(Canvas& canvas, std::string_view text, int x, int y, const TextStyle& style) const {
    std::u32string characters = decode(text);
    TextStyle fitted = style;
    while (face_->width(characters, fitted) > style.max_width_px && characters.size() > 1) {
        if (3 * fitted.size_px > 2 * style.size_px) {
            --fitted.size_px;
        } else {
            characters.pop_back();
            characters.back() = U'\u2026';
        }
    }
    const int left = x - face_->width(characters, fitted) * static_cast<int>(style.align) / 2;
    face_->lay_out(characters, fitted, [&](FT_GlyphSlot glyph) {
        if (FT_Render_Glyph(glyph, FT_RENDER_MODE_NORMAL) != 0) {
            return;
        }
        const FT_Bitmap& bitmap = glyph->bitmap;
        for (int row = 0; row < static_cast<int>(bitmap.rows); ++row) {
            for (int column = 0; column < static_cast<int>(bitmap.width); ++column) {
                const float cover = static_cast<float>(bitmap.buffer[row * bitmap.pitch + column]) / 255.0F;
                canvas.blend(left + glyph->bitmap_left + column, y - glyph->bitmap_top + row,
                             {Vec3{style.color}, style.color.a * cover});
            }
        }
    });
}

} // namespace crushform::pictures
