// Every function, for the fragment stage. The vertex stage can include deform, tire and dirt_amounts.

#include "crushform/crush.glsl"
#include "crushform/dirt.glsl"
#include "crushform/glass.glsl"
#include "crushform/scratches.glsl"
#include "crushform/tire.glsl"
