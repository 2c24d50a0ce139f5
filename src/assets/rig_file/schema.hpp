#pragma once

#include <crushform/profile.hpp>

#include <array>
#include <numbers>
#include <string>
#include <string_view>

/// The words of a rig file, shared by its reader and its writer. Names of kinds are in the order of their enums.
namespace crushform::rig_file {

inline constexpr std::string_view format_tag = "crushform-rig";
inline constexpr int format_version = 1;

inline constexpr std::array<std::string_view, 6> part_kinds{"door", "hood", "trunk", "bumper", "mirror", "other"};
inline constexpr std::array<std::string_view, 4> pane_kinds{"windshield", "side", "rear", "roof"};
inline constexpr std::array<std::string_view, 3> light_kinds{"head", "tail", "other"};
inline constexpr std::array<std::string_view, 4> collider_kinds{"box", "hull", "sphere", "capsule"};

template <typename Owner, typename Value>
struct Field {
    std::string_view key;
    Value Owner::* member;
};

inline constexpr std::array<Field<Profile, ZoneProfile>, 5> profile_zones{{{"front", &Profile::front},
                                                                           {"rear", &Profile::rear},
                                                                           {"side", &Profile::side},
                                                                           {"roof", &Profile::roof},
                                                                           {"floor", &Profile::floor}}};

inline constexpr std::array<Field<ZoneProfile, float>, 3> zone_numbers{
    {{"onset_n_per_m", &ZoneProfile::onset_n_per_m},
     {"stiffness_n_per_m2", &ZoneProfile::stiffness_n_per_m2},
     {"max_crush", &ZoneProfile::max_crush}}};

inline constexpr std::array<Field<Profile, float>, 6> profile_numbers{{{"skirt_m", &Profile::skirt_m},
                                                                       {"buckling", &Profile::buckling},
                                                                       {"threshold_w", &Profile::threshold_w},
                                                                       {"part_strength", &Profile::part_strength},
                                                                       {"glass_strength", &Profile::glass_strength},
                                                                       {"handling", &Profile::handling}}};

/// In double precision, so that every angle in radians has a number of degrees that stands for it.
inline constexpr double radians_per_degree = std::numbers::pi / 180;

/// With the fewest decimals that read back as the same angle, up to `most_decimals`.
std::string degrees_text(float angle_rad, int most_decimals);

} // namespace crushform::rig_file
