#include "pictures/canvas.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace crushform::pictures {
namespace {

template <typename Visit>
void for_each_pixel(const Image& image, Visit visit) {
    const std::uint8_t* bytes = image.rgba.data();
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x, bytes += 4) {
            visit(x, y, Color{bytes[0], bytes[1], bytes[2], bytes[3]} / 255.0F);
        }
    }
}

} // namespace

Canvas::Canvas(int width, int height, const Color& background) : image_{.width = width, .height = height} {
    image_.rgba.assign(static_cast<std::size_t>(width) * height * 4, 255);
    fill({0, 0, width, height}, background);
}

void Canvas::blend(int x, int y, const Color& color) {
    if (x < 0 || y < 0 || x >= image_.width || y >= image_.height) {
        return;
    }
    std::uint8_t* pixel = &image_.rgba[(static_cast<std::size_t>(y) * image_.width + x) * 4];
    const glm::ivec3 mixed{glm::mix(Vec3{pixel[0], pixel[1], pixel[2]}, Vec3{color} * 255.0F, color.a) + 0.5F};
    for (int channel = 0; channel < 3; ++channel) {
        pixel[channel] = static_cast<std::uint8_t>(mixed[channel]);
    }
}

void Canvas::fill(const Rect& rect, const Color& color) {
    for (int y = rect.y; y < rect.bottom(); ++y) {
        for (int x = rect.x; x < rect.right(); ++x) {
            blend(x, y, color);
        }
    }
}

void Canvas::paste(const Image& image, int x, int y) {
    for_each_pixel(image, [&](int across, int down, const Color& pixel) { blend(x + across, y + down, pixel); });
}

void Canvas::stencil(const Image& image, int x, int y, const Color& color) {
    for_each_pixel(image, [&](int across, int down, const Color& pixel) {
        blend(x + across, y + down, {Vec3{color}, color.a * pixel.a});
    });
}

void Canvas::stroke(std::span<const Vec2> points, float width, const Color& color) {
    // Gathered first, so that a pixel which two segments share is painted once.
    std::map<std::pair<int, int>, float> coverage;
    for (std::size_t end = 1; end < points.size(); ++end) {
        const Vec2 from = points[end - 1];
        const Vec2 along = points[end] - from;
        const glm::ivec2 low{glm::min(from, points[end]) - width};
        const glm::ivec2 high{glm::max(from, points[end]) + width};
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                const Vec2 offset = Vec2{x, y} + 0.5F - from;
                const float share = glm::clamp(glm::dot(offset, along) / (glm::dot(along, along) + 1e-9F), 0.0F, 1.0F);
                if (const float cover = width / 2 + 0.5F - glm::distance(offset, along * share); cover > 0.0F) {
                    float& most = coverage[{x, y}];
                    most = std::clamp(cover, most, 1.0F);
                }
            }
        }
    }
    for (const auto& [pixel, cover] : coverage) {
        blend(pixel.first, pixel.second, {Vec3{color}, color.a * cover});
    }
}

} // namespace crushform::pictures
