#pragma once

#include <crushform/settings.hpp>

#include <glm/ext/vector_uint4_sized.hpp>

/// What time, tires and game code do to the dirt on one spot. A Vec4 holds the four channels.
namespace crushform::detail {

inline Vec4 to_vector(const DirtAmounts& amounts) {
    return {amounts.dust, amounts.mud, amounts.snow, amounts.wet};
}

inline DirtAmounts to_amounts(const Vec4& vector) {
    return {vector.x, vector.y, vector.z, vector.w};
}

/// Rates times the time that they have acted for.
struct Dose {
    Vec4 dirt{0.0F};
    float wash = 0.0F;

    [[nodiscard]] bool empty() const { return wash <= 0 && dirt == Vec4{0.0F}; }
    void add(const Dose& other, float share) {
        dirt += other.dirt * share;
        wash += other.wash * share;
    }
};

/// What a tire throws each second.
Dose tire_dose(const Surface& surface, float speed_mps, const DirtSettings& settings);
/// What falls each second on a spot under the open sky.
Dose weather_dose(const Weather& weather);
Vec4 clearing_per_s(const DirtSettings& settings);

inline Vec4 weathered(const Vec4& amounts, const Dose& dose, const Vec4& cleared) {
    const float unwashed = 1 / (1 + dose.wash);
    return (glm::max(amounts - cleared, 0.0F) + dose.dirt) / (1.0F + dose.dirt) *
           Vec4{unwashed, unwashed, unwashed, 1.0F};
}

/// The channels' ranks by when they last grew, as 0, 85, 170 and 255.
using Freshness = glm::u8vec4;
inline constexpr Freshness first_freshness{0, 85, 170, 255};
/// Those that grew go to the top, the one that grew most last.
void freshen(Freshness& freshness, const Vec4& grown);

bool is_ranking(const Freshness& freshness);

bool stacks_by_freshness(const DirtSettings& settings);
DirtStacking stacking_of(const DirtSettings& settings);

/// A call of game code's, as the stream holds it.
struct DirtEdit {
    enum class Action : std::uint8_t { wash = 0, fill = 1, add = 2 };

    /// How far it reaches a rest position, from 0 to 1, the side apart. `blur_m` is the spacing of what holds the dirt.
    [[nodiscard]] float reach(const Vec3& rest, float blur_m) const;
    [[nodiscard]] Vec4 applied_to(const Vec4& amounts, float reach) const;

    Action action = Action::wash;
    /// Unset, it is all.
    std::optional<DirtChannel> channel;
    float amount = 1.0F;
    DirtPlace place;
};

} // namespace crushform::detail
