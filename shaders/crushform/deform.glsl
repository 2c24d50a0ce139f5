// Dents from the atlas. Usable in any stage; it declares no inputs, outputs or uniforms.

#include "crushform/offsets.glsl"

// A body's lattice, as seen from one mesh.
struct CfLattice {
    // Lattice coordinates are axes * position + origin.
    mat3 axes;
    vec3 origin;
    // Negative for a body without a slot.
    ivec2 slot;
    ivec3 nodes;
    // Zero for a body that shows no dents.
    vec3 range;
    // An atlas that a body does not show may hold another body's texels.
    bool shows_scratches;
    bool shows_dirt;
};

// What the dents do to one point of a mesh, in the mesh's space.
struct CfDent {
    vec3 displacement;
    // The derivative of the dented position by the rest position.
    mat3 gradient;
    // 0 for untouched metal, 1 where the lattice has changed by its own length.
    float strain;
};

CfLattice cf_lattice(float data[36]) {
    const int at = CF_DEFORM_DATA_OFFSET;
    int nodes = int(data[at + 14]);
    return CfLattice(mat3(data[at], data[at + 4], data[at + 8],
                          data[at + 1], data[at + 5], data[at + 9],
                          data[at + 2], data[at + 6], data[at + 10]),
                     vec3(data[at + 3], data[at + 7], data[at + 11]),
                     ivec2(data[at + 12], data[at + 13]),
                     ivec3(nodes & 127, (nodes >> 8) & 127, nodes >> 16),
                     vec3(data[at + 15], data[at + 16], data[at + 17]),
                     (nodes & 128) != 0,
                     (nodes & 32768) != 0);
}

// A node's displacement as a share of the range, and its strain.
vec4 cf_node(sampler2D atlas, ivec2 texel) {
    vec4 bytes = texelFetch(atlas, texel, 0);
    vec3 s = (floor(bytes.rgb * 255.0 + 0.5) - 128.0) / 127.0;
    return vec4(s * (0.25 + 0.75 * abs(s)), bytes.a);
}

// A position outside the lattice moves with the nearest point of it.
CfDent cf_dent(sampler2D atlas, CfLattice lattice, vec3 position) {
    CfDent dent = CfDent(vec3(0.0), mat3(1.0), 0.0);
    if (lattice.range.x > 0.0) {
        vec3 inside = clamp(lattice.axes * position + lattice.origin, vec3(0.0), vec3(lattice.nodes - 1));
        ivec3 cell = min(ivec3(inside), lattice.nodes - 2);
        vec3 t = inside - vec3(cell);

        ivec2 back = lattice.slot + ivec2(cell.z * lattice.nodes.y + cell.y, cell.x);
        ivec2 front = back + ivec2(lattice.nodes.y, 0);
        // The cell's four edges along X, named by their Y and Z: where each starts, and how it changes.
        vec4 start00 = cf_node(atlas, back);
        vec4 start10 = cf_node(atlas, back + ivec2(1, 0));
        vec4 start01 = cf_node(atlas, front);
        vec4 start11 = cf_node(atlas, front + ivec2(1, 0));
        vec4 change00 = cf_node(atlas, back + ivec2(0, 1)) - start00;
        vec4 change10 = cf_node(atlas, back + ivec2(1, 1)) - start10;
        vec4 change01 = cf_node(atlas, front + ivec2(0, 1)) - start01;
        vec4 change11 = cf_node(atlas, front + ivec2(1, 1)) - start11;

        vec4 low_back = start00 + t.x * change00;
        vec4 low_front = start01 + t.x * change01;
        vec4 rise_back = start10 + t.x * change10 - low_back;
        vec4 rise_front = start11 + t.x * change11 - low_front;
        vec4 at_back = low_back + t.y * rise_back;
        vec4 by_z = low_front + t.y * rise_front - at_back;
        vec4 by_y = mix(rise_back, rise_front, t.z);
        vec4 by_x = mix(mix(change00, change10, t.y), mix(change01, change11, t.y), t.z);
        vec4 value = at_back + t.z * by_z;

        mat3 to_mesh = inverse(lattice.axes);
        to_mesh = mat3(to_mesh[0] * lattice.range.x, to_mesh[1] * lattice.range.y, to_mesh[2] * lattice.range.z);
        dent.displacement = to_mesh * value.xyz;
        dent.gradient += to_mesh * mat3(by_x.xyz, by_y.xyz, by_z.xyz) * lattice.axes;
        dent.strain = value.w;
    }
    return dent;
}

// The normal of a surface after `gradient` has acted on it. Not normalized.
vec3 cf_dent_normal(mat3 gradient, vec3 normal) {
    return mat3(cross(gradient[1], gradient[2]), cross(gradient[2], gradient[0]), cross(gradient[0], gradient[1])) *
           normal;
}
