#pragma once

#include "curves.hpp"

/// Regions of the body's left half, as fields. Some reach over neighbors that are cut out before them.
namespace sedan::outline {

float wheel_arches(const Vec3& point);
float floor_pan(const Vec3& point);
/// The middle of the floor pan, which the chassis fills.
float floor_opening(const Vec3& point);
/// The part of the floor pan that stays when a bumper comes off.
float undertray(const Vec3& point);

float windshield(const Vec3& point);
float cowl(const Vec3& point);
float rear_window(const Vec3& point);
/// Both side windows and the pillar between them.
float daylight(const Vec3& point);
float front_pane(const Vec3& point);
float rear_pane(const Vec3& point);
/// Distance ahead of the line where the doors meet.
float ahead_of_door_split(const Vec3& point);

float doors(const Vec3& point);
float hood(const Vec3& point);
float trunk(const Vec3& point);
float front_bumper(const Vec3& point);
float rear_bumper(const Vec3& point);
float plate_recess(const Vec3& point);

/// Distance from the center line, carried on around the corner of the nose or the tail.
float around(const Vec3& point);
float headlight(const Vec3& point);
float taillight(const Vec3& point);
float grille(const Vec3& point);
float intake(const Vec3& point);
float corner_vent(const Vec3& point);
float diffuser(const Vec3& point);

} // namespace sedan::outline
