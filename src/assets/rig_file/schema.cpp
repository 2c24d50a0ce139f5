#include "assets/rig_file/schema.hpp"

#include <charconv>
#include <cmath>

namespace crushform::rig_file {

std::string degrees_text(float angle_rad, int most_decimals) {
    double degrees = 0.0;
    for (int decimals = 0; decimals <= most_decimals; ++decimals) {
        const double scale = std::pow(10.0, decimals);
        degrees = std::round(angle_rad / radians_per_degree * scale) / scale;
        if (static_cast<float>(degrees * radians_per_degree) == angle_rad) {
            break;
        }
    }
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), degrees).ptr};
}

} // namespace crushform::rig_file
