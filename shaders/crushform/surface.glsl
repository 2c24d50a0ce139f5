// What the damage functions change about a shaded point. Colors are linear.
struct CfSurface {
    vec3 base_color;
    float metallic;
    float roughness;
    float clear_coat;
    float clear_coat_roughness;
    // 1 in the open, 0 where no surrounding light arrives.
    float occlusion;
};
