#pragma once

#include <array>
#include <string_view>

/// What the panels call the values of the library's enums, in their order.
namespace crushform::sandbox {

inline constexpr std::array<std::string_view, 6> zone_names{"front", "rear", "left", "right", "top", "bottom"};
/// Index 0 is no zone.
inline constexpr std::array<std::string_view, 7> place_names{"whole car", "front", "rear",  "left",
                                                             "right",     "top",   "bottom"};
inline constexpr std::array<std::string_view, 4> part_state_names{"attached", "swinging", "detached", "gone"};
inline constexpr std::array<std::string_view, 3> pane_state_names{"intact", "cracked", "shattered"};
inline constexpr std::array<std::string_view, 4> priority_names{"its default", "the settings file",
                                                                "the device profile", "the console, a panel or --set"};

} // namespace crushform::sandbox
