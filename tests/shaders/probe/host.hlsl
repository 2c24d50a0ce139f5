#include "crushform/probe.hlsli"

Texture2D dents : register(t0);
Texture2D scratches : register(t1);
Texture2D dirt : register(t2);
Texture2D freshness : register(t3);
Texture2D previous_dents : register(t4);
Texture2D inputs : register(t5);

float4 main(float4 pixel : SV_Position) : SV_Target {
    return probe(dents, scratches, dirt, freshness, previous_dents, inputs, pixel.xy);
}
