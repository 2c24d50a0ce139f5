#pragma once

#include "pictures/framing.hpp"

#include <string_view>

namespace crushform::pictures {

struct Shot {
    std::string_view name;
    Angle angle;
    /// The shot holds what is within this share of the car's length from the middle of the damage.
    float reach = 2.0F;
};

/// The pictures of a sheet.
struct Shots {
    Shot hero;
    Shot close;
    std::array<Shot, 3> comparisons;
};

/// Chooses angles that show the most crushed or marked zone, and the next if it is nearly as bad.
Shots choose_shots(const World& world, const Car& car, const Survey& survey);

} // namespace crushform::pictures
