#pragma once

#include "pictures/studio.hpp"

namespace crushform::pictures {

/// Where a camera stands. At azimuth 0 it is ahead of the car, and at 90 on its left.
struct Angle {
    float azimuth_deg = 0.0F;
    /// At 90 it looks straight down, with the azimuth's side of the car at the bottom of the picture.
    float elevation_deg = 0.0F;
    /// 0 for an orthographic view.
    float field_of_view_deg = 21.0F;
};

/// A sample of a car's vertices, in the world.
struct Survey {
    Survey(const World& world, const Car& car);

    /// The points of the undamaged car, and the same ones dented and swung. Those of a fallen part mark its place.
    std::vector<Vec3> rest;
    std::vector<Vec3> dented;
    /// Both together.
    std::vector<Vec3> all;
    /// The points of the fallen parts, where the picture shows them.
    std::vector<Vec3> fallen;
    /// The farthest that any vertex has moved.
    float crush_m = 0.0F;
    /// The middle of the damage, or of the car if it has none.
    Vec3 center_of_damage{0.0F};

    /// The way that the damaged side faces, of any length; zero if there is no damage.
    Vec3 facing{0.0F};

    [[nodiscard]] std::vector<Vec3> with_fallen(std::vector<Vec3> points) const;
    /// The view with its lamp on the side that the damage faces.
    [[nodiscard]] gl::View lit(gl::View view) const;
    /// The dented points within this distance of the middle of the damage; every point if that leaves too few.
    [[nodiscard]] std::vector<Vec3> near_damage(float radius_m) const;
};

/// The view from an angle in which the points are centered and take up `fill` of the width or the height.
gl::View frame_points(std::span<const Vec3> points, const Angle& angle, int width, int height, float fill);

} // namespace crushform::pictures
