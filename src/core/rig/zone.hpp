#pragma once

#include <crushform/damage.hpp>
#include <crushform/profile.hpp>

#include <array>
#include <cmath>

namespace crushform::detail {

/// How a zone's face lies in body space.
struct Face {
    /// The axis that it looks along, and +1 or -1 for which way.
    int axis;
    float outward;
    /// The axis along which a contact's width is measured. Stiffness is per metre of it.
    int width_axis;

    [[nodiscard]] int height_axis() const { return 3 - axis - width_axis; }
};

inline Face face_of(Zone zone) {
    constexpr std::array<Face, zone_count> faces{
        {{2, 1.0F, 0}, {2, -1.0F, 0}, {0, 1.0F, 2}, {0, -1.0F, 2}, {1, 1.0F, 2}, {1, -1.0F, 2}}};
    return faces[static_cast<int>(zone)];
}

/// The zone that takes a blow travelling in this direction.
inline Zone zone_struck(const Vec3& direction) {
    const Vec3 size = glm::abs(direction);
    if (size.z >= size.x && size.z >= size.y) {
        return direction.z < 0 ? Zone::front : Zone::rear;
    }
    if (size.x >= size.y) {
        return direction.x < 0 ? Zone::left : Zone::right;
    }
    return direction.y < 0 ? Zone::top : Zone::bottom;
}

inline const ZoneProfile& zone_profile(const Profile& profile, Zone zone) {
    const std::array<const ZoneProfile*, zone_count> zones{&profile.front, &profile.rear, &profile.side,
                                                           &profile.side,  &profile.roof, &profile.floor};
    return *zones[static_cast<int>(zone)];
}

} // namespace crushform::detail
