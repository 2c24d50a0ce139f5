extends RefCounted
## Tells the world what swinging and held parts touch. They are no bodies in Godot, so they push nothing.

const Car := preload("car.gd")
## The engines let bodies rest this far in each other, so a wall that is no deeper in a part does not hold it.
const RESTING_DEPTH_M := 0.02
## Ground is no steeper than this cosine, and a part faces what has a greater one with its outside.
const FACING := 0.7
## No vehicle is taken to close in faster than this.
const FASTEST_CLOSING_MPS := 30.0

var _cars: Dictionary[RID, Car]
## Each hull about its own middle, and that middle, by the hull's key.
var _hulls: Dictionary[int, Array] = {}
var _used: Dictionary[int, Array] = {}


func _init(cars: Dictionary[RID, Car]) -> void:
	_cars = cars


func begin_step() -> void:
	_hulls = _used
	_used = {}


func report(car: Car, sweep: Dictionary, mask: int) -> void:
	var hull: Dictionary = car.core.part_hull(car.id, sweep.part)
	var status: Dictionary = car.core.part(car.id, sweep.part)
	if hull.points.size() < 4 or status.fallen:
		return
	if not _hulls.has(hull.key):
		_hulls[hull.key] = _centered(hull.points)
	_used[hull.key] = _hulls[hull.key]
	var query := PhysicsShapeQueryParameters3D.new()
	query.shape = _hulls[hull.key][0]
	query.transform = (car.pose * status.pose).translated_local(_hulls[hull.key][1])
	query.collision_mask = mask
	query.exclude = [car.body.get_rid()]
	query.margin = maxf(sweep.reach_m, sweep.vehicle_reach_m) + sweep.lookahead_s * FASTEST_CLOSING_MPS
	var near: Dictionary[RID, bool] = {}
	for hit in car.space().intersect_shape(query, 128):
		near[hit.rid] = _cars.has(hit.rid) or not (hit.collider is CharacterBody3D or hit.collider is RigidBody3D)
	var touches: Array[Dictionary] = []
	for rid in near:
		if near[rid]:
			var rest: Array[RID] = [car.body.get_rid()]
			rest.append_array(near.keys())
			rest.erase(rid)
			query.exclude = rest
			_touch(car, _cars.get(rid), query, sweep, status, touches)
	car.core.report_touches(car.id, sweep.part, touches)


static func _centered(points: PackedVector3Array) -> Array:
	var middle := Vector3.ZERO
	for point in points:
		middle += point / points.size()
	var shape := ConvexPolygonShape3D.new()
	shape.points = Transform3D(Basis(), -middle) * points
	shape.margin = 0.005
	return [shape, middle]


## [param other] is null for scenery.
func _touch(
	car: Car, other: Car, query: PhysicsShapeQueryParameters3D, sweep: Dictionary, status: Dictionary,
	touches: Array[Dictionary]
) -> void:
	var velocity_at := func(point: Vector3) -> Vector3:
		return (other.velocity_at(point) if other != null else Vector3.ZERO) - car.velocity_at(point)
	var closing_mps: float = velocity_at.call(query.transform.origin).length()
	query.margin = sweep.vehicle_reach_m + sweep.lookahead_s * closing_mps if other != null else sweep.reach_m
	var is_held_by_scenery: bool = status.held and other == null
	var outward: Vector3 = query.transform.basis * car.rig.parts[sweep.part].outward
	var pairs := car.space().collide_shape(query, 16)
	for i in range(0, pairs.size(), 2):
		var push := pairs[i + 1] - pairs[i]
		var normal := push.normalized()
		# A bumper that sags to the road can lie down on it; a door that the car lies on cannot.
		if is_held_by_scenery and normal.dot(-car.gravity().normalized()) > FACING and normal.dot(outward) > -FACING:
			continue
		var point := pairs[i] + normal * query.margin
		touches.append({
			point = car.to_rig * point, normal = car.to_rig.basis * normal, is_vehicle = other != null,
			depth_m = push.length() - query.margin - (RESTING_DEPTH_M if is_held_by_scenery else 0.0),
			velocity_mps = car.to_rig.basis * velocity_at.call(point),
		})
