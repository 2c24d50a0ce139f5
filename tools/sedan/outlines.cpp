#include "outlines.hpp"

#include "shape.hpp"

#include <algorithm>
#include <cmath>

namespace sedan::outline {
namespace {

// Seen from the side, as (z, y).
const Outline door_opening{{0.9F, 0.255F, 0.07F},  {0.96F, 0.62F, 0.3F}, {0.91F, 0.9F, 0.08F},
                           {0.76F, 0.96F, 0.03F},  {0.76F, 1.6F},        {-1.25F, 1.6F},
                           {-1.25F, 0.98F, 0.08F}, {-1.16F, 0.8F, 0.1F}, {-0.92F, 0.64F, 0.22F},
                           {-0.86F, 0.265F, 0.07F}};
const Outline daylight_end{{1.2F, 0.5F},          {1.2F, 1.6F},         {-1.05F, 1.6F},
                           {-1.4F, 1.15F, 0.06F}, {-1.2F, 1.03F, 0.1F}, {-0.6F, 0.5F}};
const Outline front_bumper_side{{1.6F, 0.0F},  {1.6F, 0.56F}, {1.8F, 0.6F, 0.05F}, {2.0F, 0.71F},
                                {2.05F, 1.0F}, {2.6F, 1.0F},  {2.6F, 0.0F}};
const Outline rear_bumper_side{{-1.5F, 0.0F},          {-1.5F, 0.6F},   {-1.75F, 0.64F, 0.05F},
                               {-1.95F, 0.715F, 0.1F}, {-2.6F, 0.715F}, {-2.6F, 0.0F}};

// Unwrapped, as (around, y).
const Outline headlight_shape{{0.52F, 0.632F, 0.015F}, {0.9F, 0.632F, 0.12F}, {1.1F, 0.69F, 0.06F},
                              {1.2F, 0.775F, 0.015F},  {0.88F, 0.742F, 0.2F}, {0.56F, 0.695F, 0.025F}};
const Outline taillight_shape{{-0.3F, 0.925F},       {0.42F, 0.925F, 0.04F}, {0.55F, 0.868F, 0.04F},
                              {0.98F, 0.862F, 0.1F}, {1.12F, 0.9F, 0.06F},   {1.24F, 0.975F, 0.015F},
                              {-0.3F, 0.975F}};
const Outline vent_shape{{0.66F, 0.285F, 0.02F}, {0.93F, 0.29F, 0.03F}, {0.95F, 0.51F, 0.025F}, {0.78F, 0.44F, 0.06F}};

// Seen from the front or the back, as (x, y).
const Outline grille_shape{
    {-0.3F, 0.43F}, {0.35F, 0.43F, 0.07F}, {0.46F, 0.61F, 0.04F}, {0.43F, 0.69F, 0.04F}, {-0.3F, 0.69F}};
const Outline intake_shape{{-0.3F, 0.255F}, {0.54F, 0.255F, 0.04F}, {0.44F, 0.365F, 0.04F}, {-0.3F, 0.365F}};
const Outline diffuser_shape{{-0.3F, 0.0F}, {0.95F, 0.0F}, {0.77F, 0.3F, 0.05F}, {0.68F, 0.46F, 0.06F}, {-0.3F, 0.46F}};
const Outline recess_shape{{-0.3F, 0.755F}, {0.27F, 0.755F, 0.025F}, {0.34F, 0.892F, 0.025F}, {-0.3F, 0.892F}};
const Outline trunk_shape{{-0.3F, 0.73F}, {0.5F, 0.73F, 0.07F}, {0.6F, 0.95F, 0.1F}, {0.62F, 1.4F}, {-0.3F, 1.4F}};

Vec2 from_side(const Vec3& point) {
    return {point.z, point.y};
}

float at_front(float region, const Vec3& point) {
    return std::max(region, 1.7F - point.z);
}

float at_rear(float region, const Vec3& point) {
    return std::max(region, point.z + 1.7F);
}

float ahead_of_cowl(const Vec3& point) {
    return point.z - (1.11F - 0.26F * point.x * point.x);
}

/// The roof panel between the pillars and above the deck, which the windshield and the rear window are the ends of.
float screen(const Vec3& point, float pillar, float base) {
    return smooth_max(glasshouse_side(point) + pillar, (base - deck(point)) * 2.0F, 0.06F);
}

} // namespace

float wheel_arches(const Vec3& point) {
    const Vec3 level{point.x, std::max(point.y, tire_radius), point.z};
    return std::max(from_axle(level) - arch_radius, well_x - point.x);
}

float floor_pan(const Vec3& point) {
    return -underside(point) - 0.022F;
}

float floor_opening(const Vec3& point) {
    return std::max({point.x - (well_x - 0.03F), std::abs(point.z) - 1.95F, floor_pan(point)});
}

float undertray(const Vec3& point) {
    return std::max(floor_pan(point),
                    smooth_max(point.x - 0.79F, std::abs(point.z) - (2.14F - 0.3F * point.x * point.x), 0.1F));
}

float windshield(const Vec3& point) {
    return smooth_max(screen(point, 0.075F, 0.02F), 0.27F - 0.16F * point.x * point.x - point.z, 0.07F);
}

float cowl(const Vec3& point) {
    return std::max({ahead_of_cowl(point), point.x - 0.705F, 0.6F - point.z, deck(point) - 0.04F, 0.85F - point.y});
}

float rear_window(const Vec3& point) {
    return smooth_max(screen(point, 0.1F, 0.035F), point.z + 1.05F - 0.1F * point.x * point.x, 0.09F);
}

float daylight(const Vec3& point) {
    const float band = smooth_max(roof(point) + 0.078F, -above_belt(point), 0.015F);
    return smooth_max(band, daylight_end(from_side(point)), 0.03F);
}

float ahead_of_door_split(const Vec3& point) {
    const float rise = point.y - 0.5F;
    return point.z + 0.15F + 0.24F * rise * rise;
}

float front_pane(const Vec3& point) {
    const float between = std::max(0.05F - ahead_of_door_split(point), point.z - 0.53F);
    return smooth_max(daylight(point) + 0.012F, between, 0.015F);
}

float rear_pane(const Vec3& point) {
    return smooth_max(daylight(point) + 0.012F, ahead_of_door_split(point) + 0.055F, 0.015F);
}

float doors(const Vec3& point) {
    const float panel = std::max({door_opening(from_side(point)), above_belt(point), 0.6F - point.x});
    return std::min(panel, daylight(point) - 0.016F);
}

float hood(const Vec3& point) {
    const float side = point.x - (0.705F - 0.08F * ease(1.2F, 2.4F, point.z));
    const float front = point.z - (2.215F - 0.42F * point.x * point.x);
    return std::max({smooth_max(side, front, 0.08F), -ahead_of_cowl(point) - 0.01F, 0.7F - point.y});
}

float trunk(const Vec3& point) {
    return smooth_max(trunk_shape({point.x, point.y}), point.z + 1.86F - 0.3F * point.x * point.x, 0.04F);
}

float front_bumper(const Vec3& point) {
    return front_bumper_side(from_side(point));
}

float rear_bumper(const Vec3& point) {
    return rear_bumper_side(from_side(point));
}

float plate_recess(const Vec3& point) {
    return at_rear(recess_shape({point.x, point.y}), point);
}

float around(const Vec3& point) {
    return point.x + 0.7F * (half_length - std::abs(point.z));
}

float headlight(const Vec3& point) {
    return at_front(headlight_shape({around(point), point.y}), point);
}

float taillight(const Vec3& point) {
    return at_rear(taillight_shape({around(point), point.y}), point);
}

float grille(const Vec3& point) {
    return at_front(grille_shape({point.x, point.y}), point);
}

float intake(const Vec3& point) {
    return at_front(intake_shape({point.x, point.y}), point);
}

float corner_vent(const Vec3& point) {
    return at_front(vent_shape({around(point), point.y}), point);
}

float diffuser(const Vec3& point) {
    return at_rear(diffuser_shape({point.x, point.y}), point);
}

} // namespace sedan::outline
