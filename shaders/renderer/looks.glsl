// What a user's look is given. Each field is the name that it binds by, in lower case.

#include "crushform/crushform.glsl"

uniform CfDirtLook dirt_look;

struct DirtValues {
    vec3 base_color;
    float roughness;
    float metallic;
    vec3 normal;
    float dust, mud, snow, wet;
    float dust_order, mud_order, snow_order, wet_order;
    vec3 position;
    float pixel_size;
};

struct CrackValues {
    vec3 base_color;
    float roughness;
    float opacity;
    vec3 normal;
    float crack;
    float crazed;
    vec2 blow_offset;
    float blow_reach;
    mat4 blows;
    vec3 position;
    float pixel_size;
};

// These are generated. Where a look is replaced, they define OWN_DIRT and `own_dirt`, or OWN_CRACKS and `own_cracks`.
#include "own/dirt.glsl"
#include "own/cracks.glsl"
