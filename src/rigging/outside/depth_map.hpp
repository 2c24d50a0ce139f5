#pragma once

#include <crushform/model.hpp>

#include <array>

namespace crushform::rigging {

/// A surface as seen from far away, from both ends of a line.
class DepthMap {
public:
    /// Replaces the map with one of `mesh`, which lies within `bounds`.
    void draw(const Mesh& mesh, const Bounds& bounds, const Vec3& line, float pixel_m);

    /// Whether a point is in view from the end that `line` points to if `end` is 0, or from the other if it is 1.
    /// A slit narrower than a pixel, such as the gap around a door, shows next to nothing.
    [[nodiscard]] bool shows(const Vec3& point, int end) const;

    /// Calls `visit` for each covered pixel, with the place among the mesh's indices of the triangle nearest that end.
    template <typename Visit>
    void for_each_nearest(int end, Visit&& visit) const {
        for (const Pixel& pixel : pixels_) {
            if (pixel.height[end] > nothing) {
                visit(pixel.triangle[end]);
            }
        }
    }

private:
    static constexpr float nothing = -1e9F;

    struct Pixel {
        /// Toward each end.
        std::array<float, 2> height{nothing, nothing};
        std::array<std::uint32_t, 2> triangle{};
    };

    [[nodiscard]] Vec3 project(const Vec3& point) const { return view_ * point + offset_; }
    void fill(Vec3 a, Vec3 b, Vec3 c, std::uint32_t triangle);

    glm::mat3 view_{1.0F};
    Vec3 offset_{0.0F};
    int width_ = 0;
    std::vector<Pixel> pixels_;
    std::vector<Vec3> projected_;
};

} // namespace crushform::rigging
