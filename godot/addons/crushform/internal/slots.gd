extends RefCounted
## The atlases, as one small texture for each slot and layer, since Godot can upload only a whole texture.

## In the order of the native layers.
const UNIFORMS: Array[StringName] = [&"cf_dent_atlas", &"cf_scratch_atlas", &"cf_dirt_atlas", &"cf_freshness_atlas"]
const SCRATCHES := 1

var _textures: Dictionary[Vector2i, ImageTexture] = {}


func texture(slot: int, layer: int) -> ImageTexture:
	var key := Vector2i(slot, layer)
	if not _textures.has(key):
		_textures[key] = ImageTexture.create_from_image(Image.create_empty(1, 1, false, Image.FORMAT_RGBA8))
	return _textures[key]


func upload(core: CrushformCore) -> void:
	for change: Dictionary in core.take_slots():
		var format := Image.FORMAT_RG8 if change.layer == SCRATCHES else Image.FORMAT_RGBA8
		var image := Image.create_from_data(change.width, change.height, false, format, change.texels)
		var target := texture(change.slot, change.layer)
		if Vector2i(target.get_size()) == image.get_size():
			target.update(image)
		else:
			target.set_image(image)
