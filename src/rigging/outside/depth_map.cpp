#include "rigging/outside/depth_map.hpp"

#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

namespace crushform::rigging {
namespace {

/// In pixels, around the bounds. It keeps every coordinate positive, so that a cast rounds down.
constexpr float border = 4.0F;

int pixel_after(float coordinate) {
    return static_cast<int>(coordinate) + 1;
}

} // namespace

void DepthMap::draw(const Mesh& mesh, const Bounds& bounds, const Vec3& line, float pixel_m) {
    const Vec3 right = glm::normalize(glm::cross(std::abs(line.y) < 0.9F ? Vec3{0, 1, 0} : Vec3{0, 0, 1}, line));
    view_ = glm::transpose(glm::mat3{right, glm::cross(line, right), line}) / pixel_m;
    const Vec3 size = glm::mat3{glm::abs(view_[0]), glm::abs(view_[1]), glm::abs(view_[2])} * bounds.size();
    offset_ = 0.5F * size + border - view_ * bounds.center();
    width_ = pixel_after(size.x + 2 * border);
    pixels_.assign(static_cast<std::size_t>(width_) * pixel_after(size.y + 2 * border), {});
    projected_.resize(mesh.positions.size());
    std::ranges::transform(mesh.positions, projected_.begin(), [&](const Vec3& point) { return project(point); });
    for (std::uint32_t i = 0; i < mesh.indices.size(); i += 3) {
        const Vec3& a = projected_[mesh.indices[i]];
        const Vec3& b = projected_[mesh.indices[i + 1]];
        const Vec3& c = projected_[mesh.indices[i + 2]];
        const glm::ivec2 cell{a};
        const glm::ivec2 spans = (cell ^ glm::ivec2{b}) | (cell ^ glm::ivec2{c});
        if (spans.x != 0 && spans.y != 0) {
            fill(a, b, c, i);
        }
    }
}

void DepthMap::fill(Vec3 a, Vec3 b, Vec3 c, std::uint32_t triangle) {
    const auto order = [](Vec3& low, Vec3& high) {
        if (high.y < low.y) {
            std::swap(low, high);
        }
    };
    order(a, b);
    order(b, c);
    order(a, b);
    for (int row = pixel_after(a.y); row < pixel_after(c.y); ++row) {
        const auto y = static_cast<float>(row);
        const auto crossing = [y](const Vec3& low, const Vec3& high) {
            return low + (high - low) * ((y - low.y) / (high.y - low.y));
        };
        Vec3 left = crossing(a, c);
        Vec3 right = y <= b.y ? crossing(a, b) : crossing(b, c);
        if (right.x < left.x) {
            std::swap(left, right);
        }
        for (int column = pixel_after(left.x); column < pixel_after(right.x); ++column) {
            const float z = left.z + (right.z - left.z) * ((static_cast<float>(column) - left.x) / (right.x - left.x));
            Pixel& pixel = pixels_[row * width_ + column];
            for (int end = 0; end < 2; ++end) {
                if (const float height = end == 0 ? z : -z; height > pixel.height[end]) {
                    pixel.height[end] = height;
                    pixel.triangle[end] = triangle;
                }
            }
        }
    }
}

bool DepthMap::shows(const Vec3& point, int end) const {
    const Vec3 at = project(point);
    const int first = static_cast<int>(at.y) * width_ + static_cast<int>(at.x);
    const float height = end == 0 ? at.z : -at.z;
    int clear = 0;
    for (const int offset : {0, 1, width_, width_ + 1}) {
        clear += pixels_[first + offset].height[end] < height ? 1 : 0;
    }
    return clear >= 3;
}

} // namespace crushform::rigging
