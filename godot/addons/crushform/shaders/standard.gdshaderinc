// What a StandardMaterial3D or ORMMaterial3D draws, with damage. internal/materials.gd defines a macro for each feature
// in use, and copies each property to the uniform of its name.

#ifndef CF_NORMAL
#ifndef CF_ANISOTROPY
#define CF_NO_TANGENTS
#endif
#endif
#include "crushform.gdshaderinc"

uniform vec4 albedo_color : source_color;
uniform sampler2D albedo_texture : source_color, CF_SAMPLING;
uniform bool vertex_color_use_as_albedo;
uniform bool vertex_color_is_srgb;
uniform float metallic;
uniform float metallic_specular;
uniform sampler2D metallic_texture : hint_default_white, CF_SAMPLING;
uniform int metallic_texture_channel;
uniform float roughness;
uniform sampler2D roughness_texture : hint_default_white, CF_SAMPLING;
uniform int roughness_texture_channel;
uniform vec3 uv1_scale;
uniform vec3 uv1_offset;
uniform vec3 uv2_scale;
uniform vec3 uv2_offset;
uniform float alpha_scissor_threshold;
uniform float alpha_hash_scale;
#ifdef CF_EMISSION
uniform vec4 emission : source_color;
uniform float emission_energy_multiplier;
uniform sampler2D emission_texture : source_color, hint_default_black, CF_SAMPLING;
uniform int emission_operator;
uniform bool emission_on_uv2;
#endif
#ifdef CF_NORMAL
uniform float normal_scale;
uniform sampler2D normal_texture : hint_roughness_normal, CF_SAMPLING;
#endif
#ifdef CF_AO
uniform float ao_light_affect;
uniform sampler2D ao_texture : hint_default_white, CF_SAMPLING;
uniform int ao_texture_channel;
uniform bool ao_on_uv2;
#endif
#ifdef CF_CLEARCOAT
uniform float clearcoat;
uniform float clearcoat_roughness;
uniform sampler2D clearcoat_texture : hint_default_white, CF_SAMPLING;
#endif
#ifdef CF_RIM
uniform float rim;
uniform float rim_tint;
uniform sampler2D rim_texture : hint_default_white, CF_SAMPLING;
#endif
#ifdef CF_ANISOTROPY
uniform float anisotropy;
uniform sampler2D anisotropy_flowmap : hint_anisotropy, CF_SAMPLING;
#endif

// Channel 4 is gray.
float channel_of(vec4 texel, int channel) {
	return channel == 4 ? dot(texel.rgb, vec3(1.0 / 3.0)) : texel[channel];
}

void vertex() {
#include "vertex.gdshaderinc"
	UV = UV * uv1_scale.xy + uv1_offset.xy;
	UV2 = UV2 * uv2_scale.xy + uv2_offset.xy;
	if (vertex_color_is_srgb && !OUTPUT_IS_SRGB) {
		COLOR.rgb = mix(pow((COLOR.rgb + 0.055) / 1.055, vec3(2.4)), COLOR.rgb / 12.92, lessThan(COLOR.rgb, vec3(0.04045)));
	}
}

void fragment() {
	vec4 albedo = albedo_color * texture(albedo_texture, UV) * (vertex_color_use_as_albedo ? COLOR : vec4(1.0));
	ALBEDO = albedo.rgb;
	METALLIC = metallic * channel_of(texture(metallic_texture, UV), metallic_texture_channel);
	ROUGHNESS = roughness * channel_of(texture(roughness_texture, UV), roughness_texture_channel);
	SPECULAR = metallic_specular;
#ifdef CF_ALPHA
	ALPHA = albedo.a;
#endif
#ifdef CF_SCISSOR
	ALPHA_SCISSOR_THRESHOLD = alpha_scissor_threshold;
#endif
#ifdef CF_HASH
	ALPHA_HASH_SCALE = alpha_hash_scale;
#endif
#ifdef CF_EMISSION
	vec3 glow = texture(emission_texture, emission_on_uv2 ? UV2 : UV).rgb;
	EMISSION = (emission_operator == 0 ? emission.rgb + glow : emission.rgb * glow) * emission_energy_multiplier;
#endif
#ifdef CF_NORMAL
	NORMAL_MAP = texture(normal_texture, UV).rgb;
	NORMAL_MAP_DEPTH = normal_scale;
#endif
#ifdef CF_AO
	AO = channel_of(texture(ao_texture, ao_on_uv2 ? UV2 : UV), ao_texture_channel);
	AO_LIGHT_AFFECT = ao_light_affect;
#endif
#ifdef CF_CLEARCOAT
	vec2 coat = texture(clearcoat_texture, UV).xy;
	CLEARCOAT = clearcoat * coat.x;
	CLEARCOAT_ROUGHNESS = clearcoat_roughness * coat.y;
#endif
#ifdef CF_RIM
	vec2 edge = texture(rim_texture, UV).xy;
	RIM = rim * edge.x;
	RIM_TINT = rim_tint * edge.y;
#endif
#ifdef CF_ANISOTROPY
	vec3 flow = texture(anisotropy_flowmap, UV).rga;
	ANISOTROPY = anisotropy * flow.z;
	ANISOTROPY_FLOW = flow.xy * 2.0 - 1.0;
#endif
#include "fragment.gdshaderinc"
}
