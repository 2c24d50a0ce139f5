extends RigidBody3D
## A part that has come off. It is on no layer of the car's, so cars push it and feel nothing.

const Car := preload("car.gd")
## While it is still in its own car, it is eased out at least this fast.
const EASING_MPS := 0.6
## A part that a car presses into the ground would else be shot out.
const FASTEST_MPS := 60.0
const FASTEST_SPIN_RADPS := 20.0

var _car: Car
var _part: int
var _inside := PhysicsShapeQueryParameters3D.new()
var _is_clear := false


func _init(car: Car, part: int, points: PackedVector3Array, layer: int, mask: int) -> void:
	_car = car
	_part = part
	name = car.rig.parts[part].name
	top_level = true
	mass = car.rig.parts[part].mass_kg
	collision_layer = layer
	collision_mask = mask
	angular_damp = 0.8
	physics_material_override = PhysicsMaterial.new()
	physics_material_override.friction = 0.6
	# Godot's own physics works out a hull's inertia about the hull's origin.
	var middle := Vector3.ZERO
	for point in points:
		middle += point / points.size()
	var hull := ConvexPolygonShape3D.new()
	hull.points = Transform3D(Basis(), -middle) * points
	hull.margin = 0.005
	var shape := CollisionShape3D.new()
	shape.shape = hull
	shape.position = middle
	add_child(shape)
	center_of_mass_mode = CENTER_OF_MASS_MODE_CUSTOM
	center_of_mass = middle
	_inside.shape = hull
	_inside.collision_mask = car.body.collision_layer
	add_collision_exception_with(car.body)
	_take(car.core.fallen_motion(car.id, part))


func report() -> void:
	if not _is_clear:
		_leave_car()
	if linear_velocity.length() > FASTEST_MPS or angular_velocity.length() > FASTEST_SPIN_RADPS:
		linear_velocity = linear_velocity.limit_length(FASTEST_MPS)
		angular_velocity = angular_velocity.limit_length(FASTEST_SPIN_RADPS)
	var velocity := linear_velocity - angular_velocity.cross(basis * center_of_mass)
	_car.core.report_fallen_motion(_car.id, _part, {pose = transform, velocity = velocity, spin = angular_velocity})
	# In a network game, it is led to where it lies on the machine that simulates the car.
	var motion: Dictionary = _car.core.fallen_motion(_car.id, _part)
	if motion.pose.origin != position:
		_take(motion)


func _take(motion: Dictionary) -> void:
	transform = motion.pose
	angular_velocity = motion.spin
	linear_velocity = motion.velocity + motion.spin.cross(basis * center_of_mass)


## It cannot move inward meanwhile, so a hood does not fall through the engine.
func _leave_car() -> void:
	_inside.transform = transform.translated_local(center_of_mass)
	var own := _car.body.get_rid()
	if not _car.space().intersect_shape(_inside).any(func(hit: Dictionary) -> bool: return hit.rid == own):
		_is_clear = true
		remove_collision_exception_with(_car.body)
		return
	var outward: Vector3 = _car.pose.basis * _car.rig.parts[_part].outward
	var lacking_mps := EASING_MPS - (linear_velocity - _car.velocity_at(_inside.transform.origin)).dot(outward)
	if lacking_mps > 0:
		linear_velocity += outward * lacking_mps
