class_name CrushformWorld
extends Node
## Steps all damageable vehicles, and shares their damage in a network game. It is made with the first of them, under
## the multiplayer API's root. Get it with [method of].

const Car := preload("internal/car.gd")
const Contacts := preload("internal/contacts.gd")
const Network := preload("internal/network.gd")
const Rig := preload("internal/rig.gd")
const Scan := preload("internal/scan.gd")
const Materials := preload("internal/materials.gd")
const Slots := preload("internal/slots.gd")
const Sweeps := preload("internal/sweeps.gd")
const Wreck := preload("internal/wreck.gd")
## Rigs are kept for this many models, so that a car is spawned again without being rigged again.
const RIGS_KEPT := 32

## Whether the server's own physics makes every hit, and drivers only predict theirs. Set it before hosting.
var server_is_only_source: bool:
	get:
		return _network.server_is_only_source
	set(value):
		_network.server_is_only_source = value
## Whether a client may repair the car that it drives. Set it before hosting.
var clients_may_repair: bool:
	get:
		return _network.clients_may_repair
	set(value):
		_network.clients_may_repair = value

## The node that it is, or is about to be, a child of.
var root: Node

var _core := CrushformCore.new()
var _network := Network.new(_core)
var _slots := Slots.new()
var _rigs: Dictionary[String, Rig] = {}
var _wrecks: Dictionary[int, Wreck] = {}
var _cars: Dictionary[RID, Car] = {}
var _contacts := Contacts.new(_cars)
var _sweeps := Sweeps.new(_cars)


## The world of a node that is in the tree.
static func of(node: Node) -> CrushformWorld:
	var top: Node = node.get_tree().root
	if node.multiplayer is SceneMultiplayer and not node.multiplayer.root_path.is_empty():
		top = top.get_node(node.multiplayer.root_path)
	if not top.has_meta(&"crushform_world") or not is_instance_valid(top.get_meta(&"crushform_world")):
		var world := CrushformWorld.new()
		world.root = top
		top.set_meta(&"crushform_world", world)
		top.add_child.call_deferred(world)
	return top.get_meta(&"crushform_world")


func _init() -> void:
	name = "CrushformWorld"
	# Before the game's scripts change the velocities that the step left.
	process_physics_priority = -1000
	add_child(_network)
	_read_settings()
	ProjectSettings.settings_changed.connect(_read_settings)


## Runs a console line such as [code]Crushform.Dents.MaxBodies 8[/code], and returns the reply.
func execute(line: String) -> String:
	var reply := _core.execute(line)
	_show_slots()
	return reply


## The value in force of a setting, by its key or console name.
func get_setting(key: String) -> Variant:
	return _core.setting(key)


## Each runs from 0 to 1.
func set_weather(rain: float, snowfall: float) -> void:
	_core.set_weather(rain, snowfall)


func _read_settings() -> void:
	var error := _core.read_project_settings()
	if error:
		push_error("Crushform: Project Settings were not applied: " + error)
	_show_slots()


## The order of dirt's layers is among the settings.
func _show_slots() -> void:
	for wreck: Wreck in _wrecks.values():
		if is_instance_valid(wreck.view):
			wreck.view.show_slots()


## Returns null, and prints why, if the model is refused.
func _add(body: RigidBody3D, vehicle: Node, rigging: CrushformRigging) -> Wreck:
	var scan := Scan.new(body, vehicle, rigging)
	var rig := _rig_for(body, scan, rigging)
	var added: Dictionary = {error = rig.error} if rig.error else _core.add_body(rig.id)
	if _cars.has(body.get_rid()) and added.has("id"):
		_core.remove_body(added.id)
		added = {error = "it has another CrushformVehicle; remove one"}
	if added.has("error"):
		push_error("Crushform: %s: %s" % [body.get_path(), added.error])
		return null
	var car := Car.new(_core, added.id, body, rig)
	_cars[body.get_rid()] = car
	_wrecks[car.id] = Wreck.new(car, scan, _slots)
	return _wrecks[car.id]


func _remove(wreck: Wreck) -> void:
	_network.forget(wreck)
	_cars.erase(_cars.find_key(wreck.car))
	_wrecks.erase(wreck.car.id)
	_core.remove_body(wreck.car.id)


func _rig_for(body: RigidBody3D, scan: Scan, rigging: CrushformRigging) -> Rig:
	var key := Rig.key_of(body, scan, rigging)
	var rig: Rig = _rigs.get(key)
	if rig == null:
		rig = Rig.new(_core, body, scan, rigging)
		for warning: String in rig.found.get("warnings", []) + scan.materials.map(Materials.shortfall_of):
			if warning:
				push_warning("Crushform: %s: %s" % [body.get_path(), warning])
	_rigs.erase(key)
	_rigs[key] = rig
	if _rigs.size() > RIGS_KEPT:
		var oldest: String = _rigs.keys()[0]
		_core.drop_rig(_rigs[oldest].id)
		_rigs.erase(oldest)
	return rig


func _physics_process(delta: float) -> void:
	if delta <= 0:
		return
	var active := _wrecks.values().filter(func(wreck: Wreck) -> bool: return wreck.is_active())
	for wreck: Wreck in active:
		wreck.car.report_motion(delta)
	_contacts.begin_step()
	for wreck: Wreck in active:
		_contacts.report(wreck.car, delta)
		wreck.report(delta)
	_sweeps.begin_step()
	for sweep: Dictionary in _core.part_sweeps():
		var wreck: Wreck = _wrecks.get(sweep.body)
		if wreck in active:
			_sweeps.report(wreck.car, sweep, wreck.parts.mask)
	var camera := get_viewport().get_camera_3d()
	if camera != null:
		_core.set_viewpoint(
			camera.global_position,
			camera.get_camera_projection() * Projection(camera.get_camera_transform().affine_inverse())
		)

	_update_colliders()
	var events := _take_events(_core.step(delta))
	if _core.setting("collision.defer_frames") == 0:
		_update_colliders()
	_slots.upload(_core)
	for wreck: Wreck in active:
		wreck.show(delta)
	_network.step(active, delta)
	# Last, since the game's handlers may free a car.
	for event in events:
		if _wrecks.has(event.body):
			_wrecks[event.body].happened.emit(event.list, event)


func _update_colliders() -> void:
	for id: int in _core.update_colliders():
		_wrecks[id].colliders.refresh()


func _take_events(lists: Dictionary) -> Array[Dictionary]:
	var events: Array[Dictionary] = []
	for list: String in lists:
		for entry: Variant in lists[list]:
			var event: Dictionary = entry if entry is Dictionary else {body = entry}
			if not _wrecks.has(event.body):
				continue
			event.list = list
			events.append(event)
			_wrecks[event.body].take(list, event)
			if list == "dents" and event.by_contact and event.depth_m > Wreck.LEAST_GAP_M:
				_close_gap(_wrecks[event.body], event)
	return events


## Two bodies share the travel as they shared the change of speed.
func _close_gap(wreck: Wreck, dent: Dictionary) -> void:
	var car := wreck.car
	var gap: Vector3 = -(car.pose.basis * dent.direction) * dent.depth_m
	var other := instance_from_id(dent.tag) as RigidBody3D if is_instance_id_valid(dent.tag) else null
	var share := 1.0 if other == null or other.freeze else other.mass / (other.mass + car.body.mass)
	wreck.has_deep_dent = true
	wreck.follow_through.owe(gap * share, car.pose * dent.point)
	if other != null and _cars.has(other.get_rid()):
		_wrecks[_cars[other.get_rid()].id].follow_through.owe(gap * (share - 1), car.pose * dent.point)
