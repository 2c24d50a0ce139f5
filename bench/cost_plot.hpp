#pragma once

#include "bench/derbies.hpp"

#include <string>

namespace crushform::bench {

/// An SVG picture of a frame's time against the number of cars. The costs are in order of that number.
std::string plot_costs(std::span<const DerbyCost> costs);

} // namespace crushform::bench
