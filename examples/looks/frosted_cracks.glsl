// For look.glass_crack: the built-in cracks in icy blue, in a frosted patch around each blow.

void look(inout float Opacity, inout vec3 Base_Color, inout float Roughness,
          float Crack, vec2 Blow_Offset, float Blow_Reach) {
    float frost = 0.7 * (1.0 - smoothstep(0.1, 0.6, length(Blow_Offset) / Blow_Reach));
    float cover = max(frost, Crack);
    Opacity = mix(Opacity, 1.0, cover);
    Base_Color = mix(Base_Color, vec3(0.35, 0.65, 1.0), min(2.0 * cover, 1.0));
    Roughness = mix(Roughness, 0.6, cover);
}
