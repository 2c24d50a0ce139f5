@tool
extends RefCounted
## Reads the meshes and collision shapes under a physics body, in that body's space.

enum ColliderKind { BOX, HULL, SPHERE, CAPSULE }

const Materials := preload("materials.gd")
const MOST_HULL_POINTS := 200

var instances: Array[MeshInstance3D] = []
var materials: Array[Material] = []
var shapes: Array[CollisionShape3D] = []
var clears_glass: bool
## Equal for two bodies that would be rigged alike.
var key := []

var _nodes: Array[Dictionary] = [{name = "", parent = -1}]
var _surfaces: Array[Dictionary] = []
var _ignore: PackedStringArray
var _plain := StandardMaterial3D.new()


func _init(body: RigidBody3D, vehicle: Node, rigging: CrushformRigging) -> void:
	_ignore = rigging.ignore
	clears_glass = rigging.clear_glass
	for child in body.get_children():
		var shape := child as CollisionShape3D
		if shape != null and not shape.disabled and not collider_of(shape, Transform3D()).is_empty():
			shapes.append(shape)
		if child != vehicle:
			_read(child, 0, Transform3D())


## The arrays that the rigger takes.
func model() -> Dictionary:
	var meshes: Array[Dictionary] = []
	for surface in _surfaces:
		var arrays: Array = surface.mesh.surface_get_arrays(surface.index)
		if arrays.size() == Mesh.ARRAY_MAX:
			meshes.append({
				node = surface.node, material = surface.material, positions = arrays[Mesh.ARRAY_VERTEX],
				indices = arrays[Mesh.ARRAY_INDEX], normals = arrays[Mesh.ARRAY_NORMAL],
				uvs = arrays[Mesh.ARRAY_TEX_UV],
				second_uvs = arrays[Mesh.ARRAY_TEX_UV2], colors = arrays[Mesh.ARRAY_COLOR],
			})
	return {name = String(instances[0].name), nodes = _nodes, meshes = meshes, materials = materials.map(_hints_of)}


## Empty for a kind of shape that takes no dents.
static func collider_of(node: CollisionShape3D, to_rig: Transform3D) -> Dictionary:
	var shape := node.shape
	var place := to_rig * node.transform
	var size := place.basis.get_scale().abs()
	var pose := Transform3D(Basis(place.basis.get_rotation_quaternion()), place.origin)
	if shape is BoxShape3D:
		return {kind = ColliderKind.BOX, pose = pose, half_extents = shape.size * size / 2}
	if shape is SphereShape3D:
		return {kind = ColliderKind.SPHERE, pose = pose, radius_m = shape.radius * size.x}
	if shape is CapsuleShape3D:
		var half_height: float = (shape.height / 2 - shape.radius) * size.y
		return {kind = ColliderKind.CAPSULE, pose = pose, radius_m = shape.radius * size.x, half_height_m = half_height}
	if shape is ConvexPolygonShape3D:
		return {kind = ColliderKind.HULL, points = _outermost(place * shape.points)}
	return {}


static func _outermost(points: PackedVector3Array) -> PackedVector3Array:
	if points.size() <= MOST_HULL_POINTS:
		return points
	var kept: Dictionary[Vector3, bool] = {}
	for i in MOST_HULL_POINTS:
		var height := 1 - (2.0 * i + 1) / MOST_HULL_POINTS
		var direction := Vector3(sqrt(1 - height * height), height, 0).rotated(Vector3.UP, i * PI * (3 - sqrt(5)))
		var farthest := points[0]
		for point in points:
			if point.dot(direction) > farthest.dot(direction):
				farthest = point
		kept[farthest] = true
	return kept.keys()


static func wheels_of(body: Node) -> Array:
	return body.get_children().filter(func(node: Node) -> bool: return node is VehicleWheel3D)


## How far below its node a wheel's hub is when the car stands.
static func hang_of(wheel: VehicleWheel3D, count: int) -> float:
	var reach := wheel.wheel_rest_length + wheel.wheel_radius
	# Godot measures a spring along a ray that is a radius longer than it counts.
	var sag := 9.8 / (count * wheel.suspension_stiffness) * (reach + wheel.wheel_radius) / reach
	return wheel.wheel_rest_length - minf(sag, wheel.suspension_travel)


# Transforms are chained from the body, since global ones would round differently wherever the car is spawned.
func _read(node: Node, parent: int, to_body: Transform3D) -> void:
	var placed := node as Node3D
	if placed == null or not placed.visible or placed.top_level or node is RigidBody3D or String(node.name) in _ignore:
		return
	var transform := to_body * placed.transform
	if node is VehicleWheel3D:
		transform = transform.translated_local(Vector3.DOWN * hang_of(node, wheels_of(node.get_parent()).size()))
	var index := _nodes.size()
	var surfaces_before := _surfaces.size()
	_nodes.append({name = String(node.name), parent = parent, transform = Projection(transform)})
	if node is MeshInstance3D and node.mesh != null and transform.basis.determinant() != 0:
		_read_surfaces(node, index)
	for child in node.get_children():
		_read(child, index, transform)
	if _surfaces.size() == surfaces_before:
		_nodes.resize(index)
	else:
		key.append(_nodes[index])


func _read_surfaces(instance: MeshInstance3D, node: int) -> void:
	var mesh := instance.mesh
	for index in mesh.get_surface_count():
		if mesh is ArrayMesh and mesh.surface_get_primitive_type(index) != Mesh.PRIMITIVE_TRIANGLES:
			continue
		var material := instance.get_active_material(index)
		material = material if material != null else _plain
		if not material in materials:
			materials.append(material)
		_surfaces.append({mesh = mesh, index = index, node = node, material = materials.find(material)})
		key.append(
			[mesh.resource_path if mesh.resource_path else str(mesh.get_instance_id()), materials.find(material)]
		)
		if instances.is_empty() or instances.back() != instance:
			instances.append(instance)


static func _hints_of(material: Material) -> Dictionary:
	var hints := {name = material.resource_name}
	var standard := material as BaseMaterial3D
	if standard != null:
		var color := standard.albedo_color.srgb_to_linear()
		var glow := standard.emission.srgb_to_linear() if standard.emission_enabled else Color.BLACK
		hints.merge({
			base_color = Vector4(color.r, color.g, color.b, color.a), emissive = Vector3(glow.r, glow.g, glow.b),
			metallic = standard.metallic, roughness = standard.roughness,
			transmission = float(standard.refraction_enabled or Materials.is_lost_glass(standard)),
			blends = standard.transparency in [standard.TRANSPARENCY_ALPHA, standard.TRANSPARENCY_ALPHA_DEPTH_PRE_PASS],
		})
	return hints
