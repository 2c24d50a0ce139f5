#include <crushform/settings.hpp>

#include "core/text/nearest.hpp"

#include <array>

namespace crushform {

std::span<const std::string_view> collision_channel_names() {
    static constexpr std::array<std::string_view, 8> names{
        "world", "characters", "cameras", "sight_rays", "destructibles", "physics_bodies", "loose_parts", "vehicles"};
    return names;
}

CollisionProfile Settings::loose_part_collision() const {
    const std::string& name = values_.loose_parts.collision_profile;
    for (const NamedProfile& known : collision_profiles_) {
        if (!name.empty() && equal_ignoring_case(known.name, name)) {
            return known.profile;
        }
    }
    return {};
}

void Settings::define_collision_profile(std::string_view name, const CollisionProfile& profile, Priority priority) {
    for (NamedProfile& known : collision_profiles_) {
        if (equal_ignoring_case(known.name, name)) {
            known = priority >= known.source ? NamedProfile{known.name, profile, priority} : known;
            return;
        }
    }
    collision_profiles_.push_back({std::string{name}, profile, priority});
}

} // namespace crushform
