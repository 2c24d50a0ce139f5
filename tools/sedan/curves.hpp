#pragma once

#include <crushform/math.hpp>

#include <functional>
#include <numbers>
#include <vector>

namespace sedan {

using crushform::Vec2;
using crushform::Vec3;

constexpr float pi = std::numbers::pi_v<float>;

/// Roughly the distance in meters to the border of a solid or a region, negative inside.
using Field = std::function<float(const Vec3&)>;

/// A natural cubic spline y(x) through knots of rising x, straight beyond its ends.
/// Its curvature is continuous, so reflections do not kink at the knots.
class Spline {
public:
    Spline(std::initializer_list<Vec2> knots);
    [[nodiscard]] float operator()(float x) const;
    [[nodiscard]] float slope(float x) const;

private:
    std::vector<Vec2> knots_;
    std::vector<float> curvatures_;
};

/// A closed polygon with rounded corners, as a signed distance.
class Outline {
public:
    struct Corner {
        float x = 0.0F;
        float y = 0.0F;
        /// How far along each side the rounding reaches; at most half of the side is used.
        float rounding = 0.01F;
    };

    Outline(std::initializer_list<Corner> corners);
    [[nodiscard]] float operator()(const Vec2& point) const;

private:
    std::vector<Vec2> points_;
};

float distance_to_segment(const Vec2& point, const Vec2& from, const Vec2& to);

/// The intersection of two fields, filleted where they differ by less than `blend`.
float smooth_max(float a, float b, float blend);

/// The union of two fields, filleted likewise.
float smooth_min(float a, float b, float blend);

/// Eases from 0 at `from` to 1 at `to`, which may be in either order.
float ease(float from, float to, float x);

Vec3 gradient(const Field& field, const Vec3& point, float step = 0.002F);

/// The point of the field's border that is nearest to a point close to it.
Vec3 project(const Field& field, Vec3 point);

/// Where the field changes sign between two points.
Vec3 crossing(const Field& field, Vec3 from, Vec3 to);

} // namespace sedan
