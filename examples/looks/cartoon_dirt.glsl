// For look.body_dirt: flat colors with hard, wavy edges, each channel over those of a lower order.

#include "crushform/noise.glsl"

const vec3 colors[4] = vec3[4](vec3(0.8, 0.6, 0.25), vec3(0.16, 0.07, 0.02), vec3(0.95), vec3(0.1, 0.35, 0.9));

void look(inout vec3 Base_Color, inout float Roughness, inout float Metallic,
          float Dust, float Mud, float Snow, float Wet,
          float Dust_Order, float Mud_Order, float Snow_Order, float Wet_Order, vec3 Position) {
    vec4 amounts = vec4(Dust, Mud, Snow, Wet);
    vec4 order = vec4(Dust_Order, Mud_Order, Snow_Order, Wet_Order);
    float top = -1.0;
    for (int channel = 0; channel < 4; ++channel) {
        float edge = 0.4 + 0.35 * cf_noise(Position * 9.0 + 5.0 * float(channel)).x;
        if (amounts[channel] > edge && order[channel] > top) {
            top = order[channel];
            Base_Color = colors[channel];
            Roughness = 0.9;
            Metallic = 0.0;
        }
    }
}
