#pragma once

#include "core/cooking/archive.hpp"

#include <crushform/rigging.hpp>

/// What a cooked rig stores of each struct, in order. A change here needs a new version of the format.
namespace crushform::detail {

constexpr PartKind last_of(const Unpacker&, PartKind) {
    return PartKind::other;
}
constexpr PaneKind last_of(const Unpacker&, PaneKind) {
    return PaneKind::roof;
}
constexpr LightKind last_of(const Unpacker&, LightKind) {
    return LightKind::other;
}
constexpr ColliderKind last_of(const Unpacker&, ColliderKind) {
    return ColliderKind::capsule;
}
constexpr Wrap last_of(const Unpacker&, Wrap) {
    return Wrap::mirror;
}
constexpr AlphaMode last_of(const Unpacker&, AlphaMode) {
    return AlphaMode::blend;
}
constexpr Axis last_of(const Unpacker&, Axis) {
    return Axis::minus_z;
}

void fields(auto& archive, OneOf<Bounds> auto& bounds) {
    archive(bounds.min, bounds.max);
}

void fields(auto& archive, OneOf<Pose> auto& pose) {
    archive(pose.position, pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w);
}

void fields(auto& archive, OneOf<ZoneProfile> auto& zone) {
    archive(zone.onset_n_per_m, zone.stiffness_n_per_m2, zone.max_crush);
}

void fields(auto& archive, OneOf<Profile> auto& profile) {
    archive(profile.name, profile.front, profile.rear, profile.side, profile.roof, profile.floor, profile.skirt_m,
            profile.buckling, profile.threshold_w, profile.part_strength, profile.glass_strength,
            profile.deform_collision, profile.handling);
}

void fields(auto& archive, OneOf<LatticeDef> auto& lattice) {
    archive(lattice.bounds, lattice.along, lattice.up, lattice.across);
}

void fields(auto& archive, OneOf<WheelDef> auto& wheel) {
    archive(wheel.name, wheel.center, wheel.radius_m, wheel.width_m, wheel.steered, wheel.rim_radius_m);
}

void fields(auto& archive, OneOf<PartDef> auto& part) {
    archive(part.name, part.id, part.kind, part.bounds, part.parent, part.points, part.pin, part.axis, part.latch,
            part.outward, part.thickness_m, part.open_angle_rad, part.mass_kg, part.loosen_crush_m, part.detach_crush_m,
            part.tear_impulse_ns, part.shake_off_rad);
}

void fields(auto& archive, OneOf<PaneDef> auto& pane) {
    archive(pane.name, pane.kind, pane.bounds, pane.part, pane.frame, pane.normal, pane.laminated, pane.shard_system,
            pane.shard_meshes);
}

void fields(auto& archive, OneOf<LightDef> auto& light) {
    archive(light.name, light.kind, light.bounds, light.part);
}

void fields(auto& archive, OneOf<ColliderDef> auto& collider) {
    archive(collider.kind, collider.pose, collider.half_extents, collider.points, collider.radius_m,
            collider.half_height_m);
}

void fields(auto& archive, OneOf<RigDef> auto& def) {
    archive(def.name, def.id, def.mass_kg, def.center_of_mass, def.profile, def.lattice, def.front_crumple_m,
            def.rear_crumple_m, def.wheels, def.parts, def.panes, def.lights, def.colliders);
}

void fields(auto& archive, OneOf<Image> auto& image) {
    archive(image.name, image.width, image.height, image.rgba, image.encoded);
}

void fields(auto& archive, OneOf<Texture> auto& texture) {
    archive(texture.image, texture.uv_set, texture.scale, texture.rotation_rad, texture.offset, texture.wrap_u,
            texture.wrap_v);
}

void fields(auto& archive, OneOf<Material> auto& material) {
    archive(material.name, material.base_color, material.metallic, material.roughness, material.emissive,
            material.clear_coat, material.clear_coat_roughness, material.transmission, material.normal_scale,
            material.alpha_mode, material.alpha_cutoff, material.double_sided, material.base_color_texture,
            material.metallic_roughness_texture, material.normal_texture, material.occlusion_texture,
            material.emissive_texture);
}

void fields(auto& archive, OneOf<Node::Property> auto& property) {
    archive(property.key, property.value);
}

void fields(auto& archive, OneOf<Node> auto& node) {
    archive(node.name, node.parent, node.transform, node.properties);
}

void fields(auto& archive, OneOf<Mesh> auto& mesh) {
    archive(mesh.name, mesh.node, mesh.material, mesh.positions, mesh.indices, mesh.normals, mesh.uvs, mesh.second_uvs,
            mesh.colors, mesh.outside);
}

void fields(auto& archive, OneOf<MeshRole> auto& role) {
    archive(role.wheel, role.part, role.pane, role.light, role.tire);
}

/// All but its rig.
void fields(auto& archive, OneOf<Vehicle> auto& vehicle) {
    archive(vehicle.model.name, vehicle.model.nodes, vehicle.model.meshes, vehicle.model.materials,
            vehicle.model.images, vehicle.roles, vehicle.ignored, vehicle.warnings, vehicle.reading.forward,
            vehicle.reading.up, vehicle.max_edge_m, vehicle.yaw_rad);
}

} // namespace crushform::detail
