@tool
extends RefCounted
## Makes a material that shows damage, and otherwise looks like the one that it is made from.

const STANDARD := "res://addons/crushform/shaders/standard.gdshaderinc"
## Properties of BaseMaterial3D that the standard shader has a uniform of the same name for.
const COPIED: Array[String] = [
	"albedo_color", "albedo_texture", "metallic", "metallic_specular", "metallic_texture", "roughness",
	"roughness_texture", "emission", "emission_energy_multiplier", "emission_texture", "normal_scale", "normal_texture",
	"ao_light_affect", "ao_texture", "clearcoat", "clearcoat_roughness", "clearcoat_texture", "rim", "rim_tint",
	"rim_texture", "anisotropy", "anisotropy_flowmap", "alpha_scissor_threshold", "alpha_hash_scale", "uv1_scale",
	"uv1_offset", "uv2_scale", "uv2_offset", "ao_on_uv2", "emission_on_uv2", "emission_operator",
	"vertex_color_use_as_albedo", "vertex_color_is_srgb", "metallic_texture_channel", "roughness_texture_channel",
	"ao_texture_channel",
]
## Features that the standard shader has, each as a macro, and those that it lacks.
const FEATURES: Array[String] = ["emission", "normal", "ao", "clearcoat", "rim", "anisotropy"]
const LACKING: Array[String] = [
	"uv1_triplanar", "detail_enabled", "heightmap_enabled", "refraction_enabled", "subsurf_scatter_enabled",
	"backlight_enabled", "bent_normal_enabled", "grow", "billboard_mode", "distance_fade_mode",
	"proximity_fade_enabled",
]
const GLASS_WORDS: Array[String] = ["glas", "window", "windshield", "windscreen", "lens"]

static var _shaders: Dictionary[String, Shader] = {}


## Godot imports glTF's transmissive glass as opaque, which leaves a bright mirror where a window should be.
static func is_lost_glass(source: Material) -> bool:
	var glass := source as BaseMaterial3D
	return (
		glass != null and glass.transparency == glass.TRANSPARENCY_DISABLED and glass.albedo_texture == null
		and glass.roughness < 0.15 and glass.metallic < 0.1 and glass.albedo_color.get_luminance() > 0.5
		and GLASS_WORDS.any(glass.resource_name.containsn)
	)


static func damageable(source: Material, clears_glass: bool) -> Material:
	var made: Material
	if source is BaseMaterial3D:
		made = ShaderMaterial.new()
		copy_look(source, made, clears_glass)
	else:
		made = source.duplicate()
	made.next_pass = damageable(source.next_pass, clears_glass) if source.next_pass != null else null
	return made


static func copy_look(source: Material, made: Material, clears_glass: bool) -> void:
	if not made is ShaderMaterial:
		return
	if clears_glass and is_lost_glass(source):
		source = source.duplicate()
		source.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
		source.albedo_color = Color(source.albedo_color * 0.15, 0.4)
		source.metallic_specular = 1.0
	var target := made as ShaderMaterial
	target.render_priority = source.render_priority
	if source is ShaderMaterial:
		for name in _uniforms_of(source):
			if not name.begins_with("cf_"):
				target.set_shader_parameter(name, source.get_shader_parameter(name))
		return
	target.shader = _shader_for(source)
	for property in COPIED:
		target.set_shader_parameter(property, source.get(property))
	if source is ORMMaterial3D:
		var channels: Array[String] = ["ao", "roughness", "metallic"]
		for channel in channels.size():
			target.set_shader_parameter(channels[channel] + "_texture", source.orm_texture)
			target.set_shader_parameter(channels[channel] + "_texture_channel", channel)
		target.set_shader_parameter("roughness", 1.0)
		target.set_shader_parameter("metallic", 1.0)


## What of a material's look or damage will be missing; empty for nothing.
static func shortfall_of(source: Material) -> String:
	var subject := 'the material "%s"' % source.resource_name
	if source is BaseMaterial3D:
		var used := LACKING.filter(func(property: String) -> bool: return source.get(property))
		return "%s is drawn without %s; use a ShaderMaterial to keep that" % [subject, ", ".join(used)] if used else ""
	if source is ShaderMaterial and "cf_data" in _uniforms_of(source):
		return ""
	return subject + " shows no damage, since its shader lacks the includes of addons/crushform/shaders"


## Paint chips where it is creased, and other surfaces crack.
static func are_painted(sources: Array[Material]) -> Array[bool]:
	var painted: Array[bool] = []
	painted.assign(sources.map(func(source: Material) -> bool:
		return source.resource_name.containsn("paint") or (source is BaseMaterial3D and source.clearcoat_enabled)
	))
	if not true in painted:
		painted.fill(true)
	return painted


static func _uniforms_of(material: ShaderMaterial) -> PackedStringArray:
	var uniforms := material.shader.get_shader_uniform_list() if material.shader != null else []
	return uniforms.map(func(uniform: Dictionary) -> String: return uniform.name)


static func _shader_for(source: BaseMaterial3D) -> Shader:
	var is_opaque := source.transparency == source.TRANSPARENCY_DISABLED and source.blend_mode == source.BLEND_MODE_MIX
	# A torn or open panel shows its back, which is drawn dark if the material would have left it out.
	var shows_back := is_opaque and source.cull_mode == source.CULL_BACK
	var modes: Array[String] = [
		["blend_mix", "blend_add", "blend_sub", "blend_mul", "blend_premul_alpha"][source.blend_mode],
		["depth_draw_opaque", "depth_draw_always", "depth_draw_never"][source.depth_draw_mode],
		"cull_disabled" if shows_back else ["cull_back", "cull_front", "cull_disabled"][source.cull_mode],
		["diffuse_burley", "diffuse_lambert", "diffuse_lambert_wrap", "diffuse_toon"][source.diffuse_mode],
		["specular_schlick_ggx", "specular_toon", "specular_disabled"][source.specular_mode],
	]
	var switches: Dictionary[String, bool] = {
		"unshaded": source.shading_mode == source.SHADING_MODE_UNSHADED,
		"vertex_lighting": source.shading_mode == source.SHADING_MODE_PER_VERTEX,
		"depth_prepass_alpha": source.transparency == source.TRANSPARENCY_ALPHA_DEPTH_PRE_PASS,
		"depth_test_disabled": source.no_depth_test,
		"shadows_disabled": source.disable_receive_shadows,
		"ambient_light_disabled": source.disable_ambient_light,
		"fog_disabled": source.disable_fog,
	}
	modes.append_array(switches.keys().filter(func(mode: String) -> bool: return switches[mode]))
	var filter: String = [
		"nearest", "linear", "nearest_mipmap", "linear_mipmap", "nearest_mipmap_anisotropic", "linear_mipmap_anisotropic"
	][source.texture_filter]
	var macros: Array[String] = [
		"SAMPLING filter_%s, repeat_%s" % [filter, "enable" if source.texture_repeat else "disable"]
	]
	if not is_opaque:
		macros.append("ALPHA")
	if source.transparency == source.TRANSPARENCY_ALPHA_SCISSOR:
		macros.append("SCISSOR")
	if source.transparency == source.TRANSPARENCY_ALPHA_HASH:
		macros.append("HASH")
	if shows_back:
		macros.append("DARK_BACK")
	for feature in FEATURES:
		if source.get(feature + "_enabled"):
			macros.append(feature.to_upper())
	var code := "shader_type spatial;\nrender_mode %s;\n#define CF_%s\n#include \"%s\"\n" % [
		", ".join(modes), "\n#define CF_".join(macros), STANDARD
	]
	if not _shaders.has(code):
		_shaders[code] = Shader.new()
		_shaders[code].code = code
	return _shaders[code]
