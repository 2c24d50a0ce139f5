extends Node3D
## Drives the player's car, and follows it with the camera.

const ENGINE_N := 2400.0
const BRAKE := 70.0
const HELP := """Arrows or WASD  drive      Space  brake      Drag the mouse  look around
R  repair      C  wash      O  open or shut the doors      Enter  back on its wheels      F5, F9  save and load damage"""

var _saved := PackedByteArray()
var _orbit := 0.0
var _news := ""

@onready var _car: VehicleBody3D = $Player
@onready var _damage: CrushformVehicle = $Player/Damage
@onready var _camera: Camera3D = $Camera
@onready var _text: Label = $Text


func _ready() -> void:
	_damage.slot_priority = 1
	_damage.part_changed.connect(_on_part_changed)


func _physics_process(delta: float) -> void:
	var speed_mps := _car.linear_velocity.dot(_car.basis.z)
	var pedal := _held(KEY_UP, KEY_W) - _held(KEY_DOWN, KEY_S)
	var brakes := Input.is_physical_key_pressed(KEY_SPACE) or pedal * speed_mps < -1
	# Crushform leaves the engine to the game.
	var health := 1 - 0.6 * _damage.get_damage(CrushformVehicle.Zone.FRONT)
	_car.engine_force = 0.0 if brakes else pedal * ENGINE_N * health
	_car.brake = BRAKE if brakes else 2.0
	var lock := 0.6 / (1 + absf(speed_mps) / 10)
	_car.steering = move_toward(_car.steering, (_held(KEY_LEFT, KEY_A) - _held(KEY_RIGHT, KEY_D)) * lock, 2 * delta)

	_orbit = lerp_angle(_orbit, 0, minf(absf(speed_mps) * 0.1 * delta, 1))
	var heading := atan2(_car.basis.z.x, _car.basis.z.z) + _orbit
	var wanted := _car.position + Vector3(0, 2.4, -7).rotated(Vector3.UP, heading)
	_camera.look_at_from_position(_camera.position.lerp(wanted, 1 - exp(-6 * delta)), _car.position + Vector3.UP)
	_text.text = "%s\n\n%d km/h   %s" % [HELP, absf(speed_mps) * 3.6, _news]


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion and event.button_mask != 0:
		_orbit -= event.relative.x * 0.01
	if not event is InputEventKey or not event.is_pressed() or event.is_echo():
		return
	match event.physical_keycode:
		KEY_R:
			_damage.repair()
		KEY_C:
			_damage.wash()
		KEY_O:
			_work_doors()
		KEY_ENTER:
			_car.transform = Transform3D(Basis(Vector3.UP, _car.rotation.y), _car.position + Vector3.UP * 0.3)
			_car.linear_velocity = Vector3.ZERO
			_car.angular_velocity = Vector3.ZERO
		KEY_F5:
			_saved = _damage.save_damage()
			_news = "saved %d bytes" % _saved.size()
		KEY_F9:
			_news = _damage.load_damage(_saved) if _saved else "nothing is saved yet"


func _held(key: Key, other: Key) -> float:
	return float(Input.is_physical_key_pressed(key) or Input.is_physical_key_pressed(other))


func _work_doors() -> void:
	for part in _damage.get_parts():
		if not part.begins_with("door"):
			continue
		if _damage.get_part_state(part) == CrushformVehicle.PartState.ATTACHED:
			_damage.open_part(part)
		else:
			_damage.close_part(part)


func _on_part_changed(part: String, state: CrushformVehicle.PartState, _point: Vector3, _strength: float) -> void:
	_news = "%s is %s" % [part, CrushformVehicle.PartState.keys()[state].to_lower()]
