# Draws the probe with the textures that the test wrote, and writes the picture's bytes.
extends SceneTree

# The first three share their names with variables of the library, as a user's uniforms may.
const CODE := """
shader_type canvas_item;
render_mode blend_disabled;
uniform sampler2D atlas;
uniform sampler2D roughness;
uniform sampler2D dirt;
uniform sampler2D freshness;
uniform sampler2D previous_dents;
uniform sampler2D inputs;
#include "res://crushform/probe.gdshaderinc"
void fragment() {
	COLOR = probe(atlas, roughness, dirt, freshness, previous_dents, inputs, FRAGCOORD.xy);
}
"""


func _initialize() -> void:
	var material := ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = CODE
	var names := ["atlas", "roughness", "dirt", "freshness", "previous_dents", "inputs"]
	for unit in names.size():
		var file := FileAccess.open("res://texture%d" % unit, FileAccess.READ)
		var width := file.get_32()
		var height := file.get_32()
		var texels := file.get_buffer(file.get_length() - 8)
		var image := Image.create_from_data(width, height, false, Image.FORMAT_RGBAF, texels)
		material.set_shader_parameter(names[unit], ImageTexture.create_from_image(image))

	var viewport := SubViewport.new()
	viewport.size = Vector2i(16 * 32, 4 * 32)
	viewport.render_target_update_mode = SubViewport.UPDATE_ONCE
	var canvas := ColorRect.new()
	canvas.size = viewport.size
	canvas.material = material
	viewport.add_child(canvas)
	root.add_child(viewport)
	await process_frame
	await RenderingServer.frame_post_draw
	var picture := viewport.get_texture().get_image()
	picture.convert(Image.FORMAT_RGBA8)
	FileAccess.open("res://picture", FileAccess.WRITE).store_buffer(picture.get_data())
	quit()
