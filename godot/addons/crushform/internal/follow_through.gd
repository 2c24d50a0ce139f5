extends RefCounted
## Godot stops a car in one step, where its nose was. This carries it on into the room that the dent has made.
## It moves the car and leaves its velocity alone, so it adds no energy and makes no second dent.

const Car := preload("car.gd")
## What is left shrinks by a factor of e in this time, which is near the pace of a real crash.
const PACE_S := 0.03
## A gap that has not opened by then is left.
const PATIENCE_S := 0.2
const CLEARANCE_M := 0.005
## Shapes are looked for this far on either side of the dented surface.
const SEARCH_M := 0.5

var _car: Car
var _owed := Vector3.ZERO
## Where the dent is deepest, in the rig's space.
var _point := Vector3.ZERO
var _age_s := 0.0


func _init(car: Car) -> void:
	_car = car


func owe(travel: Vector3, point: Vector3) -> void:
	if travel.length() > 0.5 * _owed.length():
		_point = _car.to_rig * point
	_owed += travel
	_age_s = 0


func step(delta: float) -> void:
	_age_s += delta
	if _age_s > PATIENCE_S or _owed.length() < CLEARANCE_M or _car.body.freeze or _car.state == null:
		_owed = Vector3.ZERO
		return
	var direction := _owed.normalized()
	var travel := direction * minf(_room_m(direction) - CLEARANCE_M, _owed.length() * (1 - exp(-delta / PACE_S)))
	if travel.dot(direction) > 0:
		_car.state.transform = _car.state.transform.translated(travel)
		_owed -= travel


## Between the car's shapes and what it struck. A test of its whole motion can take Godot Physics a tenth of a second.
func _room_m(direction: Vector3) -> float:
	var ray := _car.new_ray()
	ray.from = _car.pose * _point - direction * SEARCH_M
	ray.to = ray.from + direction * (2 * SEARCH_M + _owed.length())
	var struck := _car.space().intersect_ray(ray)
	if struck.is_empty():
		return 0
	ray = PhysicsRayQueryParameters3D.create(struck.position, ray.from, _car.body.collision_layer, [struck.rid])
	ray.hit_from_inside = true
	return ray.from.distance_to(_car.space().intersect_ray(ray).get("position", _car.pose * _point))
