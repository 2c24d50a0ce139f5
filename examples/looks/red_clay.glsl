// For look.wheel_dirt: dust and mud as one even coat of red clay. It declares only what it needs.

void look(inout vec3 Base_Color, inout float Roughness, inout float Metallic, float Dust, float Mud) {
    float clay = min(0.5 * Dust + 1.3 * Mud, 1.0);
    Base_Color = mix(Base_Color, vec3(0.42, 0.1, 0.03), clay);
    Roughness = mix(Roughness, 1.0, clay);
    Metallic *= 1.0 - clay;
}
