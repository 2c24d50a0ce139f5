// Every function, for the fragment stage. The vertex stage needs only deform.glsl and tire.glsl.

#include "crushform/crush.glsl"
#include "crushform/dirt.glsl"
#include "crushform/glass.glsl"
#include "crushform/scratches.glsl"
#include "crushform/tire.glsl"
