extends Node3D
## Draws a car in place of its own meshes. Its space is the rig's.

const Car := preload("car.gd")
const Materials := preload("materials.gd")
const Rig := preload("rig.gd")
const Scan := preload("scan.gd")
const Slots := preload("slots.gd")
const SHATTERED := 2
## Settings that carry over from the largest of the scanned meshes.
const INHERITED: Array[StringName] = [&"layers", &"gi_mode", &"cast_shadow", &"visibility_range_end"]


class Shown:
	var piece: Rig.Piece
	var node := MeshInstance3D.new()
	var materials: Array[ShaderMaterial] = []
	var tire_materials: Array[ShaderMaterial] = []
	var is_broken_out := false
	var is_gone := false

	func set_parameter(name: StringName, value: Variant) -> void:
		for material in materials:
			material.set_shader_parameter(name, value)


var _car: Car
var _slots: Slots
var _clears_glass: bool
var _shown: Array[Shown] = []
var _by_wheel: Dictionary[int, Array] = {}
var _by_part: Dictionary[int, Array] = {}
var _wheel_dirt: Dictionary[int, Vector2] = {}
var _hidden: Array[MeshInstance3D]
## The materials made from each of the model's.
var _made: Dictionary[Material, Array] = {}


func _init(car: Car, slots: Slots, scan: Scan) -> void:
	name = "View"
	_car = car
	_slots = slots
	_clears_glass = scan.clears_glass
	var sources := scan.materials + car.rig.added_materials
	var painted := Materials.are_painted(sources)
	var size_of := func(mesh: MeshInstance3D) -> float: return (mesh.global_transform * mesh.get_aabb()).size.length()
	var largest := scan.instances[0]
	for instance in scan.instances:
		largest = instance if size_of.call(instance) > size_of.call(largest) else largest
	for piece in car.rig.pieces:
		var shown := Shown.new()
		shown.piece = piece
		shown.node.mesh = piece.mesh
		# Dents take vertices out of their mesh's box.
		shown.node.extra_cull_margin = 0.0 if piece.wheel >= 0 else 0.3 * car.rig.found.bounds.size.z
		for property in INHERITED:
			shown.node.set(property, largest.get(property))
		_dress(shown, sources, painted)
		add_child(shown.node)
		_shown.append(shown)
		_by_wheel.get_or_add(piece.wheel, []).append(shown)
		_by_part.get_or_add(piece.part, []).append(shown)
	# Hiding the nodes would hide their children, such as lights, and would carry over to a duplicate of the car.
	_hidden = scan.instances
	for instance in _hidden:
		RenderingServer.instance_set_layer_mask(instance.get_instance(), 0)


func put_back() -> void:
	for instance: Variant in _hidden:
		if is_instance_valid(instance):
			RenderingServer.instance_set_layer_mask(instance.get_instance(), instance.layers)


func refresh_materials() -> void:
	for source in _made:
		for made: Material in _made[source]:
			Materials.copy_look(source, made, _clears_glass)


func materials_from(source: Material) -> Array[Material]:
	return Array(_made.get(source, []), TYPE_OBJECT, &"Material", null)


func show_slots() -> void:
	for part in _by_part:
		var lattice: Dictionary = _car.core.lattice(_car.id, part)
		for shown: Shown in _by_part[part]:
			if shown.piece.wheel >= 0:
				continue
			shown.set_parameter(&"cf_data", lattice.data)
			shown.set_parameter(&"cf_dirt_order", lattice.order)
			shown.set_parameter(&"cf_order_by_freshness", lattice.by_freshness)
			for layer in Slots.UNIFORMS.size() if lattice.slot >= 0 else 0:
				shown.set_parameter(Slots.UNIFORMS[layer], _slots.texture(lattice.slot, layer))


func show_glass() -> void:
	for shown in _shown:
		var pane := shown.piece.pane
		if pane >= 0:
			shown.set_parameter(&"cf_blows", _car.core.glass_data(_car.id, pane))
			shown.is_broken_out = _car.core.pane_state(_car.id, pane) == SHATTERED and not _car.rig.panes[pane].laminated
			shown.node.visible = not (shown.is_gone or shown.is_broken_out)


func show_light(light: int, is_dark: bool) -> void:
	for shown in _shown:
		if shown.piece.light == light:
			shown.set_parameter(&"cf_lamp_is_broken", is_dark)


func show_part(part: int, status: Dictionary) -> void:
	for shown: Shown in _by_part.get(part, []):
		var changes_space: bool = shown.node.top_level != status.fallen
		shown.node.top_level = status.fallen
		shown.node.transform = status.pose
		if changes_space:
			shown.node.reset_physics_interpolation()
		shown.is_gone = not status.visible
		shown.node.visible = not (shown.is_gone or shown.is_broken_out)


## [param aside] is how far the wheel is drawn from its hub.
func show_wheel(wheel: int, aside: Vector3) -> void:
	var hub: Transform3D = _car.core.wheel_pose(_car.id, wheel)
	var motion := hub.translated(aside).translated_local(-_car.rig.wheels[wheel].center)
	var tire: PackedFloat32Array = _car.core.tire_data(_car.id, wheel)
	for shown: Shown in _by_wheel.get(wheel, []):
		shown.node.transform = motion
		for material in shown.tire_materials:
			material.set_shader_parameter(&"cf_data", tire)


func show_wheel_dirt(wheel: int) -> void:
	var data: PackedFloat32Array = _car.core.wheel_data(_car.id, wheel)
	var dirt := Vector2(data[0], data[1])
	if dirt != _wheel_dirt.get(wheel, Vector2.INF):
		_wheel_dirt[wheel] = dirt
		for shown: Shown in _by_wheel.get(wheel, []):
			shown.set_parameter(&"cf_wheel_data", dirt)


func _dress(shown: Shown, sources: Array[Material], painted: Array[bool]) -> void:
	var piece := shown.piece
	var shared: Dictionary[Vector2i, Material] = {}
	for surface in piece.materials.size():
		var index := piece.materials[surface]
		var is_tire := piece.are_tires[surface]
		var key := Vector2i(index, int(is_tire))
		if not shared.has(key):
			shared[key] = Materials.damageable(sources[index], _clears_glass)
			var source := sources[index]
			var made := shared[key]
			while made != null:
				_made.get_or_add(source, []).append(made)
				if made is ShaderMaterial:
					made.set_shader_parameter(&"cf_role", 2 if is_tire else 1 if piece.wheel >= 0 else 0)
					made.set_shader_parameter(&"cf_is_painted", painted[index])
					made.set_shader_parameter(&"cf_is_glass", piece.pane >= 0)
					shown.materials.append(made)
					if is_tire:
						shown.tire_materials.append(made)
				source = source.next_pass
				made = made.next_pass
		shown.node.set_surface_override_material(surface, shared[key])
