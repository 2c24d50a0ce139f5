// A tire that gives way to what it touches, from its 32 floats of instance data. It is for the vertex stage, and
// everything is in the space of the tire's mesh, before the wheel is turned.

#include "crushform/deform.glsl"

struct CfTire {
    vec3 hub;
    float radius;
    // From the hub along the axle, by half the tire's width.
    vec3 half_axle;
    float rim_radius;
    // For each of four contacts, in x, y and z. A normal is as long as its contact's radius, and zero for none.
    mat4 points;
    mat4 normals;
};

// From the 32 floats of `World::tire_data`; first[0] is the first four, and last[3] the last four.
CfTire cf_tire_from(mat4 first, mat4 last) {
    return CfTire(first[0].xyz, first[0].w, first[1].xyz, first[1].w,
                  mat4(first[2], vec4(first[3].zw, last[0].xy), last[1], vec4(last[2].zw, last[3].xy)),
                  mat4(vec4(first[2].w, first[3].xyz), last[0].yzww, vec4(last[1].w, last[2].xyz), last[3].yzww));
}

// From all of a mesh's instance data.
CfTire cf_tire(float data[36]) {
    const int at = CF_TIRE_DATA_OFFSET;
    return cf_tire_from(mat4(vec4(data[at], data[at + 1], data[at + 2], data[at + 3]),
                             vec4(data[at + 4], data[at + 5], data[at + 6], data[at + 7]),
                             vec4(data[at + 8], data[at + 9], data[at + 10], data[at + 11]),
                             vec4(data[at + 12], data[at + 13], data[at + 14], data[at + 15])),
                        mat4(vec4(data[at + 16], data[at + 17], data[at + 18], data[at + 19]),
                             vec4(data[at + 20], data[at + 21], data[at + 22], data[at + 23]),
                             vec4(data[at + 24], data[at + 25], data[at + 26], data[at + 27]),
                             vec4(data[at + 28], data[at + 29], data[at + 30], data[at + 31])));
}

// How far a point of a tire is moved, which is all that shadows and depth need. Whatever is within the rim's radius
// stays where it is.
vec3 cf_tire_displacement(CfTire tire, vec3 position) {
    vec3 hub = tire.hub;
    vec3 half_axle = tire.half_axle;
    float radius = tire.radius;
    float sidewall = max(radius - tire.rim_radius, 1e-3 * radius);

    float across = dot(position - hub, half_axle) / dot(half_axle, half_axle);
    vec3 spoke = position - hub - across * half_axle;
    float out_from_hub = length(spoke) + 1e-9;
    // 0 at the rim and 1 at the tread.
    float height = clamp((out_from_hub - tire.rim_radius) / sidewall, 0.0, 1.0);
    vec3 tread = position + spoke * max(radius / out_from_hub - 1.0, 0.0);
    vec3 axle = normalize(half_axle);

    vec3 pushed = vec3(0.0);
    float bulge = 0.0;
    for (int contact = 0; contact < 4; ++contact) {
        vec3 point = tire.points[contact].xyz;
        vec3 normal = tire.normals[contact].xyz;
        float roundness = length(normal);
        if (roundness > 0.0) {
            normal /= roundness;
            float depth = clamp(radius * length(cross(axle, normal)) - dot(hub - point, normal), 0.0, sidewall);
            vec3 from_point = tread + pushed - point;
            float along = dot(from_point, cross(axle, normal));
            // The belt is too stiff to follow a sharp edge, or to kink where it leaves the patch.
            float within = -dot(from_point, normal) - along * along / (2.0 * (roundness + 0.2 * radius));
            float rounding = 0.7 * depth + 1e-6 * radius;
            float eased = clamp(within + rounding, 0.0, 2.0 * rounding);
            pushed += normal * max(within, eased * eased / (4.0 * rounding));

            // The sidewalls swell for some way to either side of the patch.
            float away = 1.0 + dot(spoke, normal) / out_from_hub;
            bulge = max(bulge, depth * (1.0 - smoothstep(0.0, 0.16 + 1.3 * depth / radius, away)));
        }
    }
    pushed *= min(1.0, 0.95 * sidewall / (length(pushed) + 1e-9));
    float swell = height * sqrt(1.0 - 0.97 * height * height) * 2.0;
    return height * pushed + axle * clamp(across, -1.0, 1.0) * swell * bulge / (1.0 + 1.2 * bulge / sidewall);
}

// The same with its gradient, for `cf_dent_normal` and `cf_dent_tangent`.
CfDent cf_tire_dent(CfTire tire, vec3 position) {
    float nudge = 0.01 * tire.radius;
    CfDent dent = CfDent(cf_tire_displacement(tire, position), cf_identity(), 0.0);
    // A driver cannot unroll a loop that ends by the data, so it compiles the body once.
    for (vec3 axis = vec3(float(sign(nudge)), 0.0, 0.0); dot(axis, axis) > 0.0; axis = vec3(0.0, axis.xy)) {
        vec3 change = (cf_tire_displacement(tire, position + nudge * axis) - dent.displacement) / nudge;
        dent.gradient += mat3(change * axis.x, change * axis.y, change * axis.z);
    }
    return dent;
}
