extends RefCounted
## Keeps a physics body's shapes like the dented collider, and its mass properties as they were.

const Car := preload("car.gd")

var _car: Car
## The owners of the body's own shapes, which the rig's colliders stand for.
var _own: Array[int] = []
## Shape owners, by the key of their piece.
var _pieces: Dictionary[int, int] = {}
var _feet: Array[int] = []


func _init(car: Car, own: Array[CollisionShape3D]) -> void:
	_car = car
	var body := car.body
	for owner in body.get_shape_owners():
		if own.has(body.shape_owner_get_owner(owner) as CollisionShape3D):
			_own.append(owner)
	if not body is VehicleBody3D and body.get_shape_owners().is_empty():
		_stand_on_wheels()
	refresh()


func refresh() -> void:
	var collider: Dictionary = _car.core.collider(_car.id)
	var keeps_own: bool = collider.authored and _car.rig.uses_own_shapes
	if not keeps_own:
		_pin_mass_properties()
	var stale := _pieces
	_pieces = {}
	for piece: Dictionary in [] if keeps_own else collider.pieces:
		var key: int = piece.key
		if not _pieces.has(key):
			_pieces[key] = stale[key] if stale.has(key) else _add_piece(piece)
			stale.erase(key)
	_enable_own(keeps_own)
	for owner: int in stale.values():
		_car.body.remove_shape_owner(owner)
	_list_other_shapes()


func put_back() -> void:
	_enable_own(true)
	for owner: int in _pieces.values() + _feet:
		_car.body.remove_shape_owner(owner)
	_pieces.clear()
	_feet.clear()


func _enable_own(is_enabled: bool) -> void:
	for owner in _car.body.get_shape_owners():
		if owner in _own:
			_car.body.shape_owner_set_disabled(owner, not is_enabled)


func _list_other_shapes() -> void:
	var body := _car.body
	var shell := _pieces.values() + _own
	_car.other_shapes.clear()
	for owner in body.get_shape_owners():
		if not owner in shell:
			for i in body.shape_owner_get_shape_count(owner):
				_car.other_shapes[body.shape_owner_get_shape_index(owner, i)] = true


func _add_piece(piece: Dictionary) -> int:
	var points: PackedVector3Array = _car.rig.to_body * piece.points
	var middle := (points[0] + points[-1]) / 2
	if points.size() > 2:
		var hull := ConvexPolygonShape3D.new()
		hull.points = points
		return _add_shape(hull, Transform3D())
	var capsule := CapsuleShape3D.new()
	var line := points[-1] - points[0]
	capsule.radius = piece.radius_m
	capsule.height = line.length() + 2 * piece.radius_m
	return _add_shape(
		capsule, Transform3D(Basis(Quaternion(Vector3.UP, line.normalized())) if line else Basis(), middle)
	)


func _add_shape(shape: Shape3D, transform: Transform3D) -> int:
	var owner := _car.body.create_shape_owner(_car.body)
	_car.body.shape_owner_set_transform(owner, transform)
	_car.body.shape_owner_add_shape(owner, shape)
	return owner


## A bare RigidBody3D has no springs to hold it off the ground.
func _stand_on_wheels() -> void:
	for wheel in _car.rig.wheels:
		var foot := SphereShape3D.new()
		foot.radius = minf(wheel.width_m / 2, wheel.radius_m)
		var center: Vector3 = wheel.center + Vector3.DOWN * (wheel.radius_m - foot.radius)
		_feet.append(_add_shape(foot, Transform3D(Basis(), _car.rig.to_body * center)))


func _give_mass_properties() -> void:
	var body := _car.body
	var size: Vector3 = (_car.rig.to_body.basis * _car.rig.found.bounds.size).abs()
	var squared := size * size
	_set_unless_stated(
		_car.rig.to_body * _car.rig.found.center_of_mass,
		body.mass / 12 * Vector3(squared.y + squared.z, squared.x + squared.z, squared.x + squared.y)
	)


## Godot would work them out again from the dented shapes.
func _pin_mass_properties() -> void:
	var state := _car.state
	if state == null or _car.body.freeze or state.inverse_inertia_tensor.determinant() == 0:
		_give_mass_properties()
		return
	var turn := state.transform.basis
	var inertia := turn.transposed() * state.inverse_inertia_tensor.inverse() * turn
	_set_unless_stated(state.center_of_mass_local, Vector3(inertia.x.x, inertia.y.y, inertia.z.z))


func _set_unless_stated(center: Vector3, inertia: Vector3) -> void:
	var body := _car.body
	if body.center_of_mass_mode == RigidBody3D.CENTER_OF_MASS_MODE_AUTO:
		body.center_of_mass_mode = RigidBody3D.CENTER_OF_MASS_MODE_CUSTOM
		body.center_of_mass = center
	if body.inertia == Vector3.ZERO:
		body.inertia = inertia
