extends RefCounted
## Measures what a car has struck with rays, so that any kind of shape dents in its own form.

const Car := preload("car.gd")
## The outline is taken at two depths behind the foremost point. How it widens between them gives the radius.
const SHALLOW_M := 0.015
const DEEP_M := 0.25
## A surface that faces the car less than this, such as the ground under a wall, is no part of the striker.
const LEAST_FACING := 0.2

var _space: PhysicsDirectSpaceState3D
var _ray: PhysicsRayQueryParameters3D
var _other: RID
var _is_scenery: bool
var _normal: Vector3
var _limit_m: float


## [param normal] is the way that [param other] pushes the car.
func _init(car: Car, other: RID, normal: Vector3) -> void:
	_space = car.space()
	_ray = car.new_ray()
	_other = other
	_is_scenery = PhysicsServer3D.body_get_mode(other) == PhysicsServer3D.BODY_MODE_STATIC
	_normal = normal
	_limit_m = car.rig.found.bounds.size.length()


## Returns the middle of the face and the way that it runs, in the world, and its measures.
func measure(foremost: Vector3, upright: Vector3, is_flattened: bool) -> Dictionary:
	var across := _normal.cross(upright).normalized()
	var along := across.cross(_normal)
	# The foremost point may be on an edge, where rays graze.
	var middle := foremost + across * _middle_of(_extent(foremost, across, DEEP_M))
	var length := _extent(middle, along, DEEP_M)
	middle += along * _middle_of(length)
	var width := _extent(middle, across, DEEP_M)
	middle += across * _middle_of(width)
	var half := Vector2(length.y - length.x, width.y - width.x) / 2

	# A rim of radius R widens by √(2R·depth). A face that widens on one side only is merely tilted.
	var widening := 0.0
	if not is_flattened:
		var tip := foremost.move_toward(middle, 0.01)
		for i in 2:
			var axis := along if i == 0 else across
			var near := _extent(tip, axis, SHALLOW_M) + Vector2.ONE * (tip - middle).dot(axis)
			var far := Vector2(-half[i], half[i])
			if near.y - near.x < _limit_m:
				widening = maxf(widening, minf(near.x - far.x, far.y - near.y))
	# A rim that is rounded off within the deep outline has widened by all of its radius there.
	var radius := widening + SHALLOW_M + sqrt(2 * widening * SHALLOW_M)
	var rim := radius
	if radius > DEEP_M:
		radius = maxf(pow(widening / (sqrt(DEEP_M) - sqrt(SHALLOW_M)), 2) / 2, DEEP_M)
		rim = sqrt((2 * radius - DEEP_M) * DEEP_M)
	half = (half - Vector2.ONE * rim).maxf(0)
	return {point = middle, axis = along, half_length_m = half.x, half_width_m = half.y, radius_m = radius}


static func _middle_of(extent: Vector2) -> float:
	return (extent.x + extent.y) / 2


func _extent(from: Vector3, axis: Vector3, depth_m: float) -> Vector2:
	return Vector2(-_reach(from, -axis, depth_m), _reach(from, axis, depth_m))


func _reach(from: Vector3, direction: Vector3, depth_m: float) -> float:
	var inside := 0.0
	var outside := 0.04
	while _is_there(from + direction * outside, depth_m):
		if outside >= _limit_m:
			return _limit_m
		inside = outside
		outside = minf(2 * outside, _limit_m)
	for i in 4:
		var between := (inside + outside) / 2
		if _is_there(from + direction * between, depth_m):
			inside = between
		else:
			outside = between
	return (inside + outside) / 2


func _is_there(point: Vector3, depth_m: float) -> bool:
	_ray.from = point + _normal * DEEP_M
	_ray.to = point - _normal * depth_m
	var hit := _space.intersect_ray(_ray)
	if hit.is_empty() or hit.normal.dot(_normal) < LEAST_FACING:
		return false
	return hit.rid == _other or (
		_is_scenery and PhysicsServer3D.body_get_mode(hit.rid) == PhysicsServer3D.BODY_MODE_STATIC
	)
