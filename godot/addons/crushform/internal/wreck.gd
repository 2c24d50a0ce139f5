extends RefCounted
## All that makes one car damageable. The world steps it, and its CrushformVehicle speaks for it.

## One of the native world's events for this car, after it has been shown.
signal happened(list: String, event: Dictionary)

const Car := preload("car.gd")
const Colliders := preload("colliders.gd")
const FollowThrough := preload("follow_through.gd")
const Parts := preload("parts.gd")
const Scan := preload("scan.gd")
const Shards := preload("shards.gd")
const Slots := preload("slots.gd")
const View := preload("view.gd")
const Wheels := preload("wheels.gd")
## Enough for a dented collider that lies against two things.
const CONTACTS_REPORTED := 48
## A shallower dent leaves no gap worth closing.
const LEAST_GAP_M := 0.03

var car: Car
var view: View
var colliders: Colliders
var wheels: Wheels
var parts: Parts
var follow_through: FollowThrough
var network_id := 0
var has_deep_dent := false

var _has_changed := true


func _init(its_car: Car, scan: Scan, slots: Slots) -> void:
	car = its_car
	car.body.max_contacts_reported = maxi(car.body.max_contacts_reported, CONTACTS_REPORTED)
	# It slows a body before the contact, which hides the crash. Jolt's does not.
	if car.body.continuous_cd and car.space().get_class().begins_with("Godot"):
		car.body.continuous_cd = false
		push_warning("Crushform: %s: continuous_cd is turned off, as Godot Physics's hides crashes" % car.body.name)
	view = View.new(car, slots, scan)
	colliders = Colliders.new(car, scan.shapes)
	wheels = Wheels.new(car, view)
	parts = Parts.new(car, view)
	follow_through = FollowThrough.new(car)


func is_active() -> bool:
	return is_instance_valid(view) and view.is_inside_tree() and view.can_process()


## Leaves the body as it was found.
func put_back() -> void:
	view.put_back()
	colliders.put_back()
	wheels.put_back()
	parts.put_back()
	view.queue_free()


func note_change() -> void:
	_has_changed = true


func report(delta: float) -> void:
	wheels.report(delta)
	parts.report()


func take(list: String, event: Dictionary) -> void:
	match list:
		"replaced":
			parts.drop_bodies()
			view.show_slots()
			note_change()
		"slots_changed":
			view.show_slots()
		"panes":
			if event.state == View.SHATTERED and is_active():
				Shards.throw(car, event.pane, view)
			note_change()
		"dents", "repairs", "parts", "lights", "tires":
			note_change()


func show(delta: float) -> void:
	if _has_changed:
		_has_changed = false
		view.show_glass()
		wheels.follow_damage()
		parts.follow_damage()
	if has_deep_dent:
		has_deep_dent = false
		colliders.refresh()
	follow_through.step(delta)
	wheels.show(delta)
	parts.show()
