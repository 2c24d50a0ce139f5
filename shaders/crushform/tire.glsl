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

// The same with its gradient, for `cf_dent_normal`.
CfDent cf_tire(float data[36], vec3 position) {
    float nudge = 0.01 * data[CF_TIRE_DATA_OFFSET + 3];
    CfDent dent = CfDent(cf_tire_displacement(data, position), mat3(1.0), 0.0);
    // A driver cannot unroll a loop that ends by the data, so it compiles the body once.
    for (vec3 axis = vec3(sign(nudge), 0.0, 0.0); axis != vec3(0.0); axis = vec3(0.0, axis.xy)) {
        dent.gradient += outerProduct((cf_tire_displacement(data, position + nudge * axis) - dent.displacement) / nudge, axis);
    }
    return dent;
}
