#pragma once

#include <crushform/model.hpp>

#include <array>

/// Puts meshes and materials into the form that renderers and glTF expect, on the way in and on the way out.
namespace crushform::assets {

inline constexpr std::array texture_slots{&Material::base_color_texture, &Material::metallic_roughness_texture,
                                          &Material::normal_texture, &Material::occlusion_texture,
                                          &Material::emissive_texture};

/// Moves positions and normals. A mirror also reverses the winding, so that the front stays the front.
void transform_mesh(Mesh& mesh, const glm::dmat4& transform);

/// The normal of a surface after a transform, or zero if the transform collapses the surface.
Vec3 transform_normal(const glm::dmat3& axes, const Vec3& normal);

/// The vertices that stay keep their order.
void drop_unused_vertices(Mesh& mesh);

/// Joins vertices that are equal in every attribute.
void weld_vertices(Mesh& mesh);

/// Gives every normal unit length. One that has no direction takes that of the triangles around it.
void mend_normals(Mesh& mesh);

/// Clamps colors to 0..1, and replaces UVs and colors that are not numbers.
void mend_surface(Mesh& mesh);

/// Clamps each value to the range that glTF gives it. One that is not a number takes its default.
void mend_material(Material& material);

[[nodiscard]] bool has_finite_positions(const Mesh& mesh);

} // namespace crushform::assets
