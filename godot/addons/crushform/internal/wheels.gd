extends RefCounted
## Stands a car's wheels on the ground, for tires and dirt, and passes damage on to its VehicleWheel3D nodes.

const Car := preload("car.gd")
const Scan := preload("scan.gd")
const View := preload("view.gd")
## A node is put on its mount again when that has moved this far, since Godot reads it only as it enters the tree.
const LEAST_SHIFT_M := 0.005
## As long as a tire takes to go flat, and a little more.
const SETTLING_S := 2.0
const DIRT_INTERVAL_S := 0.1


class Wheel:
	var center: Vector3
	var radius_m: float
	var mount := Transform3D()
	## As it is now, with the air that the tire has.
	var rolling_radius_m: float
	var aside := Vector3.ZERO
	var droop_m: float
	var roll := 0.0
	var speed_mps := 0.0
	## A VehicleWheel3D, or else the model's own node, which the game may turn.
	var steerer: Node3D
	## In that node's space.
	var axle := Vector3.RIGHT


## A VehicleWheel3D as the game set it up.
class Spring:
	var node: VehicleWheel3D
	var wheel: int
	var authored: Transform3D
	var mounted: Transform3D
	var radius_scale := 1.0
	var grip := 1.0


var _car: Car
var _view: View
var _wheels: Array[Wheel] = []
var _springs: Array[Spring] = []
## The nodes that were made here, for a body that had none.
var _made: Array = []
var _ray: PhysicsRayQueryParameters3D
var _reported_pose := Transform3D()
var _reported_steering := 0.0
var _unsettled_s := SETTLING_S
var _has_moved := true
var _until_dirt_s := 0.0


func _init(car: Car, view: View) -> void:
	_car = car
	_view = view
	_ray = car.new_ray()
	for i in car.rig.wheels.size():
		var wheel := Wheel.new()
		wheel.center = car.rig.wheels[i].center
		wheel.radius_m = car.rig.wheels[i].radius_m
		wheel.rolling_radius_m = wheel.radius_m
		wheel.mount.origin = wheel.center
		wheel.droop_m = 0.3 * wheel.radius_m
		for node_name: String in car.rig.found.reading.wheels[i].nodes.slice(0, 1):
			wheel.steerer = car.body.find_child(node_name, true, false) as Node3D
			if wheel.steerer != null:
				wheel.axle = wheel.steerer.global_basis.inverse() * car.pose.basis.x
		_wheels.append(wheel)
	var nodes := Scan.wheels_of(car.body)
	if car.body is VehicleBody3D and nodes.is_empty():
		_made = car.rig.wheels.map(_make_node)
		nodes = _made
		# The body is busy while its children become ready.
		_add_made.call_deferred()
	for node: VehicleWheel3D in nodes if not _wheels.is_empty() else []:
		_add_spring(node)


## Call it when dents, tires or the controls have changed.
func follow_damage() -> void:
	_unsettled_s = SETTLING_S
	for i in _wheels.size():
		var wheel := _wheels[i]
		wheel.mount = _car.core.wheel(_car.id, i).mount
		wheel.aside = _squeezed_aside(wheel)
	for spring in _springs:
		_mount(spring, _wheels[spring.wheel])


func put_back() -> void:
	for spring in _springs:
		_mount(spring, Wheel.new())
		_inflate(spring, 1, 1)
		# Godot leaves each step's suspension, steering and roll in it.
		if is_instance_valid(spring.node):
			spring.node.transform = spring.authored
	for node: Variant in _made:
		if is_instance_valid(node):
			if node.get_parent() != null:
				node.get_parent().remove_child(node)
			node.queue_free()
	_made = []


func report(delta: float) -> void:
	if _unsettled_s > 0:
		_unsettled_s -= delta
		_follow_tires()
	var steering: float = _car.body.steering if _car.body is VehicleBody3D else 0.0
	if _unsettled_s <= 0 and steering == _reported_steering and _car.pose.is_equal_approx(_reported_pose):
		return
	_has_moved = true
	_reported_pose = _car.pose
	_reported_steering = steering
	var hubs: Array[Transform3D] = []
	var grounds := PackedVector3Array()
	var surfaces: Array[String] = []
	var space := _car.space()
	var standing_n: float = 9.81 * _car.rig.found.mass_kg / maxi(_wheels.size(), 1)
	_ray.collision_mask = _car.body.collision_mask
	for wheel in _wheels:
		var hub := wheel.mount
		hub.basis = Basis(Vector3.UP, _steering_of(wheel)) * hub.basis
		var lowest := hub.origin.y - wheel.droop_m
		_ray.from = _car.pose * (hub.origin + Vector3.UP * wheel.radius_m)
		_ray.to = _car.pose * Vector3(hub.origin.x, lowest - wheel.rolling_radius_m, hub.origin.z)
		var hit := space.intersect_ray(_ray)
		if hit.is_empty():
			hub.origin.y = lowest
			grounds.append_array([Vector3.ZERO, Vector3.ZERO, Vector3(0, wheel.speed_mps, 0)])
			surfaces.append("")
		else:
			var point: Vector3 = _car.to_rig * hit.position
			hub.origin.y = minf(point.y + wheel.rolling_radius_m, hub.origin.y + 0.6 * wheel.radius_m)
			wheel.speed_mps = _car.velocity_at(hit.position).dot(_car.pose.basis * hub.basis.z)
			var load_n := standing_n * (hub.origin.y - lowest) / wheel.droop_m
			grounds.append_array([point, _car.to_rig.basis * hit.normal, Vector3(load_n, wheel.speed_mps, 0)])
			surfaces.append(_surface_of(hit))
		wheel.roll = fmod(wheel.roll + wheel.speed_mps * delta / wheel.radius_m, TAU)
		hubs.append(hub.rotated_local(Vector3.RIGHT, wheel.roll))
	_car.core.report_wheels(_car.id, hubs, grounds, surfaces)


func show(delta: float) -> void:
	_until_dirt_s -= delta
	for i in _wheels.size():
		if _has_moved:
			_view.show_wheel(i, _wheels[i].aside)
		if _until_dirt_s <= 0:
			_view.show_wheel_dirt(i)
	_has_moved = false
	if _until_dirt_s <= 0:
		_until_dirt_s = DIRT_INTERVAL_S


static func _surface_of(hit: Dictionary) -> String:
	var ground: Object = hit.collider
	if ground is CollisionObject3D:
		var shape: Object = ground.shape_owner_get_owner(ground.shape_find_owner(hit.shape))
		ground = shape if shape != null and shape.has_meta(&"crushform_surface") else ground
	return str(ground.get_meta(&"crushform_surface", "default")) if ground != null else "default"


func _steering_of(wheel: Wheel) -> float:
	if not is_instance_valid(wheel.steerer) or not wheel.steerer.is_inside_tree():
		return 0
	if wheel.steerer is VehicleWheel3D:
		return wheel.steerer.steering
	var axle := _car.to_rig.basis * wheel.steerer.global_basis * wheel.axle
	return atan2(-axle.z, axle.x)


## A rigid wheel on its mount would come through the panels that are crushed against it.
func _squeezed_aside(wheel: Wheel) -> Vector3:
	var farthest := Vector3.ZERO
	for along: float in [-wheel.radius_m, wheel.radius_m]:
		var rest := wheel.center + Vector3(0, 0, along)
		var moved: Vector3 = _car.core.deform_point(_car.id, rest, -1) - rest
		farthest = moved if moved.length() > farthest.length() else farthest
	return 0.7 * (wheel.center + farthest - wheel.mount.origin) * Vector3(1, 0, 1)


func _make_node(def: Dictionary) -> VehicleWheel3D:
	var node := VehicleWheel3D.new()
	node.name = "Vehicle_" + def.name
	node.wheel_radius = def.radius_m
	node.wheel_rest_length = 0.6 * def.radius_m
	node.wheel_friction_slip = 1.4
	node.wheel_roll_influence = 0.4
	node.suspension_stiffness = 120.0 / _wheels.size()
	node.suspension_max_force = 30 * _car.body.mass
	node.damping_compression = 8.0 / _wheels.size()
	node.damping_relaxation = 11.0 / _wheels.size()
	node.use_as_steering = def.steered
	node.use_as_traction = true
	var raised: Vector3 = def.center + Vector3.UP * Scan.hang_of(node, _wheels.size())
	node.transform = _car.rig.to_body.translated_local(raised)
	return node


func _add_made() -> void:
	for node: VehicleWheel3D in _made if is_instance_valid(_car.body) else []:
		_car.body.add_child(node)


func _add_spring(node: VehicleWheel3D) -> void:
	var spring := Spring.new()
	spring.node = node
	spring.authored = node.transform
	spring.mounted = node.transform
	var top := _car.rig.to_body.inverse() * node.position
	for i in _wheels.size():
		if top.distance_to(_wheels[i].center) < top.distance_to(_wheels[spring.wheel].center):
			spring.wheel = i
	var wheel := _wheels[spring.wheel]
	var lowest_ground := top.y - node.wheel_rest_length - node.wheel_radius
	wheel.droop_m = maxf(wheel.center.y - wheel.radius_m - lowest_ground, 0.1 * wheel.radius_m)
	wheel.steerer = node
	_springs.append(spring)


func _mount(spring: Spring, wheel: Wheel) -> void:
	var to_body := _car.rig.to_body
	var moved := to_body * wheel.mount.translated_local(-wheel.center) * to_body.inverse() * spring.authored
	var shift_m := moved.origin.distance_to(spring.mounted.origin) + moved.basis.x.distance_to(spring.mounted.basis.x)
	if shift_m < LEAST_SHIFT_M or not is_instance_valid(spring.node) or spring.node.get_parent() != _car.body:
		return
	var index := spring.node.get_index()
	_car.body.remove_child(spring.node)
	spring.node.transform = moved
	spring.mounted = moved
	_car.body.add_child(spring.node)
	_car.body.move_child(spring.node, index)


func _follow_tires() -> void:
	for i in _wheels.size():
		var status: Dictionary = _car.core.wheel(_car.id, i)
		_wheels[i].rolling_radius_m = status.radius_m
		for spring in _springs:
			if spring.wheel == i:
				_inflate(spring, status.radius_m / _wheels[i].radius_m, status.grip)


## By ratios, so that the game can go on tuning the node.
func _inflate(spring: Spring, radius_scale: float, grip: float) -> void:
	if is_instance_valid(spring.node) and (radius_scale != spring.radius_scale or grip != spring.grip):
		spring.node.wheel_radius *= radius_scale / spring.radius_scale
		spring.node.wheel_friction_slip *= grip / spring.grip
		spring.radius_scale = radius_scale
		spring.grip = grip
