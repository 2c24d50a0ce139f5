#pragma once

#include "scenes/proving_ground.hpp"

#include <crushform/model.hpp>

namespace crushform::sandbox {

/// An image that repeats without a seam, and how much of the world one copy covers.
struct Tile {
    Image image;
    float size_m = 1.0F;
};

/// For one of the standard surfaces. Any other looks like asphalt.
Tile surface_tile(std::string_view surface);
Tile finish_tile(scenes::Finish finish);

/// White words on nothing, each in a row of its own.
inline constexpr int lettering_rows = 16;
Result<Image> lettering(std::span<const scenes::Station> stations);

} // namespace crushform::sandbox
