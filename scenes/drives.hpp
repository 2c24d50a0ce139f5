#pragma once

#include "scenes/scenarios.hpp"

/// The scenarios that mark a car's surface.
namespace crushform::scenes {

inline constexpr float scrape_s = 4.0F;
inline constexpr float drive_s = 20.0F;

/// Drifts into a guard rail on the right, leans on it, and pulls away.
Result<Script> scrape(const Setup& setup);

/// Drives straight on at a steady speed, on ground of that physical material.
Result<Script> drive_on(const Setup& setup, std::string surface);

} // namespace crushform::scenes
