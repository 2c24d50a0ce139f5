#include "sections.hpp"
#include "shape.hpp"

#include <algorithm>
#include <cmath>

namespace sedan {
namespace {

constexpr float seat_x = 0.37F;

/// A cushion or a backrest lying flat: a plump sheet, open underneath, with bolsters along its sides.
Surface cushion(float width, float length, float thickness) {
    const auto steps = [&](float size) { return static_cast<int>(std::ceil((size + thickness) / 0.074F)); };
    return patch(steps(length), steps(width), [=](float u, float v) {
        const Vec2 at{2.0F * v - 1.0F, 2.0F * u - 1.0F};
        const Vec2 edge = at * at * at * at * at * at;
        const Vec2 rounding = 1.0F - Vec2{0.1F * at.y * at.y, 0.05F * at.x * at.x};
        const Vec2 spread = at * (1.12F - 0.12F * edge) * rounding;
        const float bolster = 0.7F + 0.7F * at.x * at.x;
        return Vec3{spread.x * width / 2.0F, thickness * bolster * (1.0F - edge.x) * (1.0F - edge.y),
                    spread.y * length / 2.0F};
    });
}

void add_seats(Assembly& assembly) {
    constexpr float recline = 1.22F;
    const Surface headrest = block({0.22F, 0.15F, 0.09F}, 0.04F, coarse_cell);
    Surface seats = cushion(0.5F, 0.52F, 0.19F).placed({seat_x, 0.235F, 0.08F}, -0.05F);
    seats.append(cushion(0.5F, 0.7F, 0.11F).placed({seat_x, 0.66F, -0.28F}, recline));
    seats.append(cushion(0.5F, 0.7F, 0.05F).placed(Vec3{0.0F}, pi).placed({seat_x, 0.66F, -0.28F}, recline));
    seats.append(headrest.placed({seat_x, 1.05F, -0.385F}, -0.15F));
    seats.append(cushion(0.64F, 0.48F, 0.17F).placed({0.29F, 0.28F, -0.78F}, -0.08F));
    seats.append(cushion(0.58F, 0.74F, 0.11F).placed({0.285F, 0.68F, -1.14F}, 1.15F));
    seats.append(headrest.placed({0.34F, 1.07F, -1.27F}, -0.2F));
    assembly.add_both(Part::body, Finish::upholstery, seats);
}

void add_dashboard(Assembly& assembly) {
    // From the knees, over the brow, to the foot of the windshield.
    const Spline height{{0.0F, 0.55F}, {0.3F, 0.8F}, {0.5F, 0.95F}, {0.75F, 0.975F}, {1.0F, 0.955F}};
    const Spline depth{{0.0F, 0.72F}, {0.3F, 0.55F}, {0.5F, 0.58F}, {0.75F, 0.81F}, {1.0F, 1.07F}};
    assembly.add(Part::body, Finish::cabin_trim, patch(12, 20, [&](float along, float across) {
                     const float x = std::clamp((across - 0.5F) * 1.72F, -0.785F, 0.785F);
                     const Vec3 point{x, height(along) - 0.11F * x * x, depth(along) - 0.2F * x * x * along * along};
                     // The outermost row closes each end.
                     const float closed = std::max(20.0F * std::abs(across - 0.5F) - 9.0F, 0.0F);
                     return glm::mix(point, Vec3{x, 0.56F + 0.32F * along, 0.74F + 0.21F * along}, closed);
                 }));
    assembly.add(Part::body, Finish::cabin_trim,
                 block({0.3F, 0.07F, 0.16F}, 0.03F, coarse_cell).placed({seat_x, 0.965F, 0.62F}));
    assembly.add(Part::body, Finish::gloss_black,
                 block({0.27F, 0.13F, 0.015F}, 0.0F, coarse_cell).placed({0, 0.97F, 0.56F}, 0.2F));
    assembly.add(Part::body, Finish::cabin_trim,
                 block({0.2F, 0.25F, 0.88F}, 0.0F, coarse_cell).placed({0, 0.385F, 0.27F}));
}

void add_steering_wheel(Assembly& assembly) {
    Surface wheel = patch(20, 5, [](float u, float v) {
        const float radius = 0.17F + 0.017F * std::cos(2.0F * pi * v);
        return Vec3{radius * std::cos(2.0F * pi * u), radius * std::sin(2.0F * pi * u),
                    0.017F * std::sin(2.0F * pi * v)};
    });
    wheel.append(block({0.33F, 0.04F, 0.02F}, 0.0F));
    wheel.append(block({0.04F, 0.16F, 0.02F}, 0.0F).placed({0.0F, -0.08F, 0.0F}));
    wheel.append(block({0.11F, 0.1F, 0.22F}, 0.03F, coarse_cell).placed({0.0F, 0.0F, 0.085F}));
    assembly.add(Part::body, Finish::cabin_trim, wheel.placed({seat_x, 0.86F, 0.38F}, 0.35F));
}

} // namespace

void add_cabin(Assembly& assembly) {
    add_seats(assembly);
    add_dashboard(assembly);
    add_steering_wheel(assembly);
    // The parcel shelf.
    assembly.add(Part::body, Finish::cabin_trim, staggered_patch(7, 22, [](float along, float across) {
                     const float x = (across - 0.5F) * 1.42F;
                     return Vec3{x, 1.06F - 0.03F * along - 0.11F * x * x,
                                 glm::mix(-1.82F + 0.25F * x * x, -1.28F, along)};
                 }));
}

} // namespace sedan
