// A tire that gives way to what it touches, from its 32 floats of instance data. It is for the vertex stage, and
// everything is in the space of the tire's mesh, before the wheel is turned.

#include "crushform/deform.glsl"

// How far a point of a tire is moved. Whatever is within the rim's radius stays where it is.
vec3 cf_tire_displacement(float data[36], vec3 position) {
    const int at = CF_TIRE_DATA_OFFSET;
    vec3 hub = vec3(data[at], data[at + 1], data[at + 2]);
    vec3 half_axle = vec3(data[at + 4], data[at + 5], data[at + 6]);
    float radius = data[at + 3];
    float sidewall = max(radius - data[at + 7], 1e-3 * radius);

    float across = dot(position - hub, half_axle) / dot(half_axle, half_axle);
    vec3 spoke = position - hub - across * half_axle;
    float out_from_hub = length(spoke) + 1e-9;
    // 0 at the rim and 1 at the tread.
    float height = clamp((out_from_hub - data[at + 7]) / sidewall, 0.0, 1.0);
    vec3 tread = position + spoke * max(radius / out_from_hub - 1.0, 0.0);
    vec3 axle = normalize(half_axle);

    vec3 pushed = vec3(0.0);
    float bulge = 0.0;
    for (int contact = 0; contact < 4; ++contact) {
        int first = at + 8 + 6 * contact;
        vec3 point = vec3(data[first], data[first + 1], data[first + 2]);
        vec3 normal = vec3(data[first + 3], data[first + 4], data[first + 5]);
        float roundness = length(normal);
        if (roundness > 0.0) {
            normal /= roundness;
            vec3 from_point = tread + pushed - point;
            float along = dot(from_point, cross(axle, normal));
            // The belt is too stiff to follow a sharp edge, and bends over it in a wider curve.
            float drop = along * along / (2.0 * (roundness + 0.4 * radius));
            pushed += normal * max(-dot(from_point, normal) - drop, 0.0);

            // The sidewalls swell for some way to either side of the patch.
            float depth = clamp(radius * length(cross(axle, normal)) - dot(hub - point, normal), 0.0, sidewall);
            float away = 1.0 + dot(spoke, normal) / out_from_hub;
            bulge = max(bulge, depth * (1.0 - smoothstep(0.0, 0.16 + 1.3 * depth / radius, away)));
        }
    }
    pushed *= min(1.0, 0.95 * sidewall / (length(pushed) + 1e-9));
    float swell = height * sqrt(1.0 - 0.97 * height * height) * 2.0;
    return height * pushed + axle * clamp(across, -1.0, 1.0) * swell * bulge / (1.0 + 1.2 * bulge / sidewall);
}

// The same with its gradient, for `cf_dent_normal`.
CfDent cf_tire(float data[36], vec3 position) {
    float nudge = 0.01 * data[CF_TIRE_DATA_OFFSET + 3];
    CfDent dent = CfDent(cf_tire_displacement(data, position), mat3(1.0), 0.0);
    for (int axis = 0; axis < 3; ++axis) {
        dent.gradient[axis] += (cf_tire_displacement(data, position + nudge * mat3(1.0)[axis]) - dent.displacement) / nudge;
    }
    return dent;
}
