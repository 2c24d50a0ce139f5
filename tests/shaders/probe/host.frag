#include "crushform/probe.glsl"

uniform sampler2D textures[6];
out vec4 color;

void main() {
    color = probe(textures[0], textures[1], textures[2], textures[3], textures[4], textures[5], gl_FragCoord.xy);
}
