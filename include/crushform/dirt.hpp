#pragma once

#include <crushform/damage.hpp>

#include <string>

/// Dust, mud, snow and water on a body and its wheels. Every amount runs from 0, clean, to 1, covered.
namespace crushform {

/// In the order of the dirt atlas's red, green, blue and alpha.
enum class DirtChannel { dust, mud, snow, wet };
inline constexpr int dirt_channel_count = 4;

struct DirtAmounts {
    float dust = 0.0F;
    float mud = 0.0F;
    float snow = 0.0F;
    float wet = 0.0F;

    [[nodiscard]] float operator[](DirtChannel channel) const {
        return std::array{dust, mud, snow, wet}[static_cast<int>(channel)];
    }
    bool operator==(const DirtAmounts&) const = default;
};

/// One row of the surface table: what driving on a physical material does.
struct Surface {
    std::string name;
    /// At `dirt.reference_speed_mps`, the share of what is still clean that a tire covers each second, where it throws
    /// the most.
    DirtAmounts dirt_per_s;
    /// The same for the share of dust, mud and snow that it washes off.
    float wash_per_s = 0.0F;
    /// The game's own names for a wheel's rolling sound and effect.
    std::string sound;
    std::string effect;
};

/// Each runs from 0, none, to 1, a downpour or a blizzard.
struct Weather {
    /// Wets a body from above, and slowly washes it.
    float rain = 0.0F;
    float snowfall = 0.0F;
};

/// Where game code washes or soils a body. The default is all of it, wheels too.
struct DirtPlace {
    struct Spot {
        /// On the undamaged body.
        Vec3 center{0.0F};
        float radius_m = 0.3F;
    };

    /// With both, it is what they share.
    std::optional<Zone> side;
    std::optional<Spot> spot;
};

/// What a shader needs to stack the channels. At a spot, a channel's order is `base` + `by_freshness` × its texel of
/// the freshness atlas, from 0 to 1, and the highest lies on top.
struct DirtStacking {
    Vec4 base{0.0F};
    float by_freshness = 0.0F;
};

/// The 2 floats of instance data that carry a wheel's dirt: dust and mud in the first, snow and wet in the second.
/// Each is a whole number, channel + 4,096 × the next channel, and a channel is its amount from 0 to 1,023
/// + 1,024 × its rank, from 0 at the bottom to 3 on top.
using WheelData = std::array<float, 2>;

} // namespace crushform
