#pragma once

#include "c/conversion.hpp"

/// The structs that several subjects share.
namespace crushform::c {

void twin(auto& each, Is<CfVec2> auto& c, auto& own) {
    each(c.x, own.x)(c.y, own.y);
}

void twin(auto& each, Is<CfVec3> auto& c, auto& own) {
    each(c.x, own.x)(c.y, own.y)(c.z, own.z);
}

void twin(auto& each, Is<CfVec4, CfQuat> auto& c, auto& own) {
    each(c.x, own.x)(c.y, own.y)(c.z, own.z)(c.w, own.w);
}

void twin(auto& each, Is<CfMat4> auto& c, auto& own) {
    for (int i = 0; i < 16; ++i) {
        each(c.values[i], own[i / 4][i % 4]);
    }
}

void twin(auto& each, Is<CfBounds> auto& c, auto& own) {
    each(c.min, own.min)(c.max, own.max);
}

void twin(auto& each, Is<CfPose> auto& c, auto& own) {
    each(c.position, own.position)(c.rotation, own.rotation);
}

void twin(auto& each, Is<CfMotion> auto& c, auto& own) {
    each(c.pose, own.pose)(c.velocity_mps, own.velocity_mps)(c.angular_velocity_radps, own.angular_velocity_radps);
}

void twin(auto& each, Is<CfDirtAmounts> auto& c, auto& own) {
    each(c.dust, own.dust)(c.mud, own.mud)(c.snow, own.snow)(c.wet, own.wet);
}

void twin(auto& each, Is<CfSurface> auto& c, auto& own) {
    each(c.name, own.name)(c.sound, own.sound)(c.effect, own.effect);
    each(c.dirt_per_s, own.dirt_per_s)(c.wash_per_s, own.wash_per_s);
}

void twin(auto& each, Is<CfZoneProfile> auto& c, auto& own) {
    each(c.onset_n_per_m, own.onset_n_per_m)(c.stiffness_n_per_m2, own.stiffness_n_per_m2)(c.max_crush, own.max_crush);
}

void twin(auto& each, Is<CfProfile> auto& c, auto& own) {
    each(c.name, own.name)(c.front, own.front)(c.rear, own.rear)(c.side, own.side)(c.roof, own.roof);
    each(c.floor, own.floor)(c.skirt_m, own.skirt_m)(c.buckling, own.buckling)(c.threshold_w, own.threshold_w);
    each(c.part_strength, own.part_strength)(c.glass_strength, own.glass_strength)(c.handling, own.handling);
    each(c.deform_collision, own.deform_collision);
}

void twin(auto& each, Is<CfStriker> auto& c, auto& own) {
    each(c.axis, own.axis)(c.half_length_m, own.half_length_m)(c.half_width_m, own.half_width_m);
    each(c.radius_m, own.radius_m);
}

void twin(auto& each, Is<CfImpact> auto& c, auto& own) {
    each(c.point, own.point)(c.direction, own.direction)(c.energy_j, own.energy_j)(c.striker, own.striker);
}

void twin(auto& each, Is<CfChange> auto& c, auto& own) {
    each(c.bytes, own.bytes);
}

inline void twin(Export& each, CfColliderPiece& c, const ColliderPiece& own) {
    each.list(c.points, c.point_count, own.points).list(c.indices, c.index_count, own.indices);
    each(c.key, own.key)(c.kind, own.kind)(c.source, own.source)(c.radius_m, own.radius_m);
}

} // namespace crushform::c
