// Sun, sky and haze, under the names that studio.glsl has. Outdoors each shader gives display colors itself, which
// spares a pass over the picture.

uniform vec3 toward_key;
uniform vec3 toward_side_light;

const vec3 key_color = vec3(1.0, 0.93, 0.8);
const vec3 haze_color = vec3(0.66, 0.76, 0.88);

vec3 sky_color(float up) {
    float high = up / (up + 0.22);
    return mix(haze_color, vec3(0.07, 0.22, 0.66), high);
}

vec3 ambient_light(vec3 normal) {
    float raking = max(dot(normal, toward_side_light), 0.0);
    return mix(vec3(0.17, 0.165, 0.15), vec3(0.27, 0.32, 0.42), 0.5 + 0.5 * normal.y) + 0.6 * raking * raking * (1.0 - max(normal.y, 0.0) * 0.7);
}

vec3 key_light(vec3 normal) {
    return key_color * 1.3 * max(dot(normal, toward_key), 0.0);
}

// A dark line of trees under a bright horizon, and a band of cloud, are there to be bent by dents.
vec3 reflected_light(vec3 direction, float roughness, float key) {
    float blur = 0.015 + 1.6 * roughness * roughness;
    float up = direction.y;
    vec3 land = mix(vec3(0.13, 0.125, 0.12), vec3(0.03, 0.045, 0.03), clamp(1.0 + 4.0 * up, 0.0, 1.0)) + 0.7 * min(blur, 0.3);
    float cloud = clamp((0.05 + 0.5 * blur - abs(up - 0.6 + 0.15 * direction.x)) / (0.02 + blur), 0.0, 1.0) * 0.1 / (0.1 + blur);
    // Far darker overhead than the sky that is drawn, which would wash the color out of paint.
    vec3 sky = mix(vec3(1.7, 1.8, 2.0), vec3(0.05, 0.09, 0.2) + 1.6 * min(blur, 0.3), max(up, 0.0) / (max(up, 0.0) + 0.07 + 0.1 * blur));
    vec3 light = mix(land, sky + 3.5 * cloud, clamp(0.5 + 0.5 * (up - 0.04) / blur, 0.0, 1.0));
    // A bright cloud keeps to the camera's side, to pick out the facets of a dent in the shade.
    float beside = clamp((dot(direction, toward_side_light) - 0.93 + blur) / (0.02 + blur), 0.0, 1.0);
    light += beside * beside * 0.6 / (0.14 + blur);
    float spread = 0.004 + 0.5 * blur * blur;
    float sun = spread / (spread + 1.0 - dot(direction, toward_key));
    light += key_color * key * sun * sun * 0.22 / (spread + 0.02);
    return mix(light, ambient_light(direction) + key * key_light(direction), clamp(2.2 * roughness - 0.65, 0.0, 1.0));
}

vec3 to_display(vec3 light) {
    light = max(light, 0.0);
    return sqrt(light * inversesqrt(0.72 + 0.8 * light * light));
}

#ifndef VERTEX_STAGE
vec3 through_haze(vec3 light) {
    return to_display(mix(haze_color, light, gl_FragCoord.w / (gl_FragCoord.w + 1.0 / 1800.0)));
}

// For light that is already multiplied by its cover. The result is, too.
vec4 film_to_display(vec3 light, float cover) {
    cover = clamp(max(cover, max(light.r, max(light.g, light.b))), 0.001, 1.0);
    return vec4(through_haze(light / cover) * cover, cover);
}
#endif
