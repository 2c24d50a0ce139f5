// Matrices, without the operators that differ between languages. In each, m[i] is where axis i is taken.

mat3 cf_identity() {
    return mat3(vec3(1.0, 0.0, 0.0), vec3(0.0, 1.0, 0.0), vec3(0.0, 0.0, 1.0));
}

vec3 cf_apply(mat3 m, vec3 v) {
    return m[0] * v.x + m[1] * v.y + m[2] * v.z;
}

vec3 cf_apply_transposed(mat3 m, vec3 v) {
    return vec3(dot(m[0], v), dot(m[1], v), dot(m[2], v));
}

// What `first` and then `second` do.
mat3 cf_compose(mat3 second, mat3 first) {
    return mat3(cf_apply(second, first[0]), cf_apply(second, first[1]), cf_apply(second, first[2]));
}

// The inverse, transposed and times the determinant.
mat3 cf_cofactors(mat3 m) {
    return mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
}
