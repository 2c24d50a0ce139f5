@tool
extends RefCounted
## What the rigger made of a model. All cars of that model share it. Places are in the rig's space.

const Scan := preload("scan.gd")
## A lighter body is taken to have kept Godot's default mass, or one chosen for its handling alone.
const LEAST_REAL_MASS_KG := 200.0


## The surfaces that move and break together.
class Piece:
	var mesh := ArrayMesh.new()
	var wheel := -1
	var part := -1
	var pane := -1
	var light := -1
	## For each surface.
	var materials: Array[int] = []
	var are_tires: Array[bool] = []


var error := ""
var id := 0
## From the rig's space to the physics body's.
var to_body := Transform3D()
## As the native class gives it.
var found := {}
var wheels: Array[Dictionary] = []
var parts: Array[Dictionary] = []
var panes: Array[Dictionary] = []
var lights: Array[Dictionary] = []
var pieces: Array[Piece] = []
## Those of supplied wheels, which follow the scanned ones.
var added_materials: Array[Material] = []
var uses_own_shapes := false


static func key_of(body: RigidBody3D, scan: Scan, rigging: CrushformRigging) -> String:
	var colliders := scan.shapes.map(Scan.collider_of.bind(Transform3D()))
	var stated := rigging.to_dictionary(Transform3D(), "")
	return var_to_bytes([scan.key, colliders, stated, rigging.colliders, body.mass]).hex_encode().sha256_text()


func _init(core: CrushformCore, body: RigidBody3D, scan: Scan, rigging: CrushformRigging) -> void:
	if scan.instances.is_empty():
		error = "there is no visible MeshInstance3D under the body; add the model there, or call rebuild() once it is"
		return
	uses_own_shapes = rigging.colliders == rigging.Colliders.OWN_SHAPES and not scan.shapes.is_empty()
	var model := scan.model()
	var needs_frame := uses_own_shapes or rigging.has_places()
	var overrides := _overrides(body, rigging, null)
	if needs_frame:
		overrides.max_edge_m = 0.0
	if not _take(core.rig(model, overrides)):
		return
	# The rigger scales a model whose size is odd for a car, but in a scene it already has the size that it should.
	var to_rig := Transform3D(found.to_rig)
	var scale := to_rig.basis.get_scale().x
	if needs_frame or not is_equal_approx(scale, 1):
		core.drop_rig(id)
		to_rig = to_rig.scaled(Vector3.ONE / scale)
		overrides = _overrides(body, rigging, to_rig)
		overrides.length_m = found.reading.length_m / scale
		overrides.colliders = scan.shapes.map(Scan.collider_of.bind(to_rig)) if uses_own_shapes else []
		if not _take(core.rig(model, overrides)):
			return
	to_body = Transform3D(found.to_rig).orthonormalized().inverse()
	wheels.assign(found.wheels)
	parts.assign(found.parts)
	panes.assign(found.panes)
	lights.assign(found.lights)
	_make_pieces(scan.materials)


func _overrides(body: RigidBody3D, rigging: CrushformRigging, to_rig: Variant) -> Dictionary:
	var overrides := rigging.to_dictionary(
		to_rig, ProjectSettings.get_setting_with_override("crushform/general/default_profile")
	)
	if body.mass >= LEAST_REAL_MASS_KG:
		overrides.merge({mass_kg = body.mass})
	return overrides


func _take(result: Dictionary) -> bool:
	found = result
	id = result.get("id", 0)
	error = result.get("error", "")
	return error.is_empty()


func _make_pieces(scanned: Array[Material]) -> void:
	for hints: Dictionary in found.materials.slice(scanned.size()):
		var material := StandardMaterial3D.new()
		material.albedo_color = Color(hints.base_color.x, hints.base_color.y, hints.base_color.z).linear_to_srgb()
		material.metallic = hints.metallic
		material.roughness = hints.roughness
		added_materials.append(material)
	var by_role: Dictionary[Vector4i, Piece] = {}
	for i: int in found.meshes.size():
		var role: Dictionary = found.roles[i]
		var key := Vector4i(role.wheel, role.part, role.pane, role.light)
		if not by_role.has(key) or by_role[key].materials.size() == RenderingServer.MAX_MESH_SURFACES:
			by_role[key] = Piece.new()
			pieces.append(by_role[key])
		var piece := by_role[key]
		for kind: String in ["wheel", "part", "pane", "light"]:
			piece.set(kind, role[kind])
		var material: int = found.meshes[i].material
		piece.materials.append(material)
		piece.are_tires.append(role.tire)
		_add_surface(piece.mesh, found.meshes[i], material < scanned.size() and _needs_tangents(scanned[material]))
	found.erase("meshes")


static func _needs_tangents(material: Material) -> bool:
	return not material is BaseMaterial3D or material.normal_enabled or material.anisotropy_enabled


static func _add_surface(mesh: ArrayMesh, from: Dictionary, needs_tangents: bool) -> void:
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	var names := {
		Mesh.ARRAY_VERTEX: "positions", Mesh.ARRAY_NORMAL: "normals", Mesh.ARRAY_TEX_UV: "uvs",
		Mesh.ARRAY_COLOR: "colors",
		Mesh.ARRAY_TEX_UV2: "second_uvs", Mesh.ARRAY_CUSTOM0: "outside", Mesh.ARRAY_INDEX: "indices",
	}
	for array: int in names:
		if not from[names[array]].is_empty():
			arrays[array] = from[names[array]]
	if needs_tangents and arrays[Mesh.ARRAY_TEX_UV] != null:
		var bare := arrays.duplicate()
		bare[Mesh.ARRAY_CUSTOM0] = null
		var tool := SurfaceTool.new()
		tool.create_from_arrays(bare)
		tool.generate_tangents()
		arrays[Mesh.ARRAY_TANGENT] = tool.commit_to_arrays()[Mesh.ARRAY_TANGENT]
	var format := Mesh.ARRAY_CUSTOM_R_FLOAT << Mesh.ARRAY_FORMAT_CUSTOM0_SHIFT
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [], {}, format)
