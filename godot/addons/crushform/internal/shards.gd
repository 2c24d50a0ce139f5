extends MeshInstance3D
## The built-in shard system. The shader flies the shards, and they land on a level floor found by one ray.

const Car := preload("car.gd")
const SHADER := preload("../shaders/shards.gdshader")
const MOST := 600
const LIFE_S := 30.0

static var _triangles: ArrayMesh


## Starts the pane's system under [param parent].
static func throw(car: Car, pane: int, parent: Node) -> void:
	var burst: Dictionary = car.core.shards(car.id, pane)
	burst.center = car.pose * burst.center
	for key: String in ["half_along", "half_across", "normal"]:
		burst[key] = car.pose.basis * burst[key]
	burst.velocity = car.velocity_at(burst.center)
	var ray := car.new_ray()
	ray.from = burst.center
	ray.to = burst.center + Vector3.DOWN * 50
	var hit := car.space().intersect_ray(ray)
	while hit.get("collider") is RigidBody3D:
		ray.exclude += [hit.rid] as Array[RID]
		hit = car.space().intersect_ray(ray)
	burst.floor_y = hit.get("position", ray.to).y
	var system := _make(burst.system)
	if system != null:
		system.top_level = true
		system.position = burst.center
		parent.add_child(system)
		system.call(&"start", burst)


static func _make(system: String) -> Node3D:
	if system == "built_in":
		return new()
	var scene := load(system) as PackedScene if ResourceLoader.exists(system) else null
	var root := scene.instantiate() if scene != null else null
	if root is Node3D and root.has_method(&"start"):
		return root
	push_error('Crushform: the shard system "%s" is not a 3D scene whose root has start(burst)' % system)
	if root != null:
		root.free()
	return null


func start(burst: Dictionary) -> void:
	if _triangles == null:
		var corners := PackedVector3Array()
		for i in 3 * MOST:
			# The shard's number, and its corner's.
			corners.append(Vector3(floorf(i / 3.0), i % 3, 0))
		var arrays := []
		arrays.resize(Mesh.ARRAY_MAX)
		arrays[Mesh.ARRAY_VERTEX] = corners
		_triangles = ArrayMesh.new()
		_triangles.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	mesh = _triangles
	cast_shadow = SHADOW_CASTING_SETTING_OFF
	custom_aabb = AABB().grow(10 + 2 * burst.velocity.length())
	var material := ShaderMaterial.new()
	material.shader = SHADER
	for key: String in ["half_along", "half_across", "normal", "velocity", "speed_mps", "size_m", "count"]:
		material.set_shader_parameter(key, burst[key])
	material.set_shader_parameter(&"seed", burst.seed & 0xffff)
	material.set_shader_parameter(&"floor_y", burst.floor_y - burst.center.y)
	material.set_shader_parameter(&"life_s", LIFE_S)
	material_override = material
	var tween := create_tween()
	tween.tween_method(func(age_s: float) -> void: material.set_shader_parameter(&"age_s", age_s), 0.0, LIFE_S, LIFE_S)
	tween.tween_callback(queue_free)
