extends CPUParticles3D
## Throws sparks where the car scrapes.

var _left_s := 0.0
var _place := Vector3.ZERO

@onready var _car: Node3D = get_parent()


func _physics_process(delta: float) -> void:
	_left_s -= delta
	emitting = _left_s > 0
	position = _car.to_global(_place)


func _on_scraped(point: Vector3, _normal: Vector3, slide: Vector3, _power_w: float, _other: Object) -> void:
	if slide.length() > 3:
		_place = _car.to_local(point)
		direction = Vector3.UP * 0.3 - slide.normalized()
		_left_s = 0.15
