#include "rigging/wheels/disc.hpp"

#include <glm/ext/scalar_constants.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace crushform::rigging {
namespace {

constexpr float most_steer_deg = 50.0F;

Vec3 axle_at(const Vec2& steer_and_camber_deg) {
    const Vec2 angles = glm::radians(steer_and_camber_deg);
    return {std::cos(angles.x) * std::cos(angles.y), std::sin(angles.y), -std::sin(angles.x) * std::cos(angles.y)};
}

float extent_along(std::span<const Vec3> points, const Vec3& direction) {
    float least = std::numeric_limits<float>::max();
    float most = std::numeric_limits<float>::lowest();
    for (const Vec3& point : points) {
        const float along = glm::dot(point - points.front(), direction);
        least = std::min(least, along);
        most = std::max(most, along);
    }
    return most - least;
}

/// A wheel is thinnest along its axle, and thickens sharply with the least turn from it.
Vec2 find_steer_and_camber_deg(std::span<const Vec3> points) {
    Vec2 best{0.0F};
    const float unturned = extent_along(points, axle_at(best));
    float thinnest = unturned;
    const auto consider = [&](const Vec2& angles) {
        if (const float extent = extent_along(points, axle_at(angles)); extent < thinnest) {
            thinnest = extent;
            best = angles;
        }
    };
    for (int step = -5; step <= 5; ++step) {
        consider({most_steer_deg * static_cast<float>(step) / 5.0F, 0.0F});
    }
    for (int halving = 0; halving < 10; ++halving) {
        const float step = std::ldexp(6.0F, -halving);
        const Vec2 from = best;
        for (const float steer : {-step, 0.0F, step}) {
            for (const float camber : {-step, 0.0F, step}) {
                consider(from + Vec2{steer, camber});
            }
        }
    }
    return thinnest < 0.99F * unturned ? best : Vec2{0.0F};
}

/// Whether it reaches nearly as far in every direction, as a hexagon does and a square does not.
bool is_round(std::span<const Vec3> points, const Disc& disc) {
    constexpr int directions = 16;
    for (int i = 0; i < directions; ++i) {
        const float angle = 2.0F * glm::pi<float>() * static_cast<float>(i) / directions;
        const Vec3 outward = Vec3{0.0F, std::cos(angle), std::sin(angle)} * disc.straighten;
        if (std::ranges::none_of(points, [&](const Vec3& point) {
                return glm::dot(point - disc.center, outward) > 0.85F * disc.radius;
            })) {
            return false;
        }
    }
    return true;
}

Bounds local_bounds(std::span<const Vec3> points, const Disc& disc, float least_radius) {
    Bounds bounds;
    for (const Vec3& point : points) {
        if (const Vec3 local = disc.to_local(point); distance_from_axle(local) >= least_radius) {
            bounds.include(local);
        }
    }
    return bounds;
}

} // namespace

Disc fit_disc(std::span<const Vec3> points) {
    const Vec2 angles = find_steer_and_camber_deg(points);
    const Vec3 axle = axle_at(angles);
    const Vec3 forward = glm::normalize(glm::cross(axle, Vec3{0.0F, 1.0F, 0.0F}));
    Disc disc{.center = points.front(),
              .straighten = glm::transpose(glm::mat3{axle, glm::cross(forward, axle), forward})};
    const Bounds local = local_bounds(points, disc, 0.0F);
    disc.center += local.center() * disc.straighten;
    disc.width = local.size().x;
    for (const Vec3& point : points) {
        disc.radius = std::max(disc.radius, distance_from_axle(disc.to_local(point)));
    }
    disc.is_wheel = std::abs(angles.x) < most_steer_deg && disc.width < 1.9F * disc.radius && is_round(points, disc);
    return disc;
}

Disc measure_wheel(const Teardown& teardown, const Group& wheel) {
    const std::vector<Vec3> points = teardown.points(wheel);
    const int tallest = std::ranges::max(wheel, {}, [&](int shell) { return teardown.shells[shell].bounds.size().y; });
    Disc disc = fit_disc(teardown.points({tallest}));
    if (!disc.is_wheel || teardown.shells[tallest].bounds.size().y < 0.97F * teardown.bounds(wheel).size().y) {
        disc = fit_disc(points);
    }
    const Bounds tire = local_bounds(points, disc, 0.7F * disc.radius);
    disc.center += Vec3{tire.center().x, 0.0F, 0.0F} * disc.straighten;
    disc.width = std::max(tire.size().x, 0.1F * disc.radius);
    return disc;
}

} // namespace crushform::rigging
