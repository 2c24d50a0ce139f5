// What both stages know of the mesh being drawn.

#include "crushform/deform.glsl"

uniform sampler2D dent_atlas;
uniform float instance_data[36];
uniform mat4 mesh_to_body;
uniform mat3 body_to_mesh;
uniform mat4 body_to_world;

// The dent at a position of the mesh, in body space.
CfDent body_dent(vec3 mesh_position) {
    CfDent dent = cf_dent(dent_atlas, cf_lattice(instance_data), mesh_position);
    mat3 to_body = mat3(mesh_to_body);
    return CfDent(to_body * dent.displacement, to_body * dent.gradient * body_to_mesh, dent.strain);
}
