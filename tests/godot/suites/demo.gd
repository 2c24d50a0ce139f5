extends "../stage.gd"


func _press(key: Key, is_down: bool) -> void:
	var event := InputEventKey.new()
	event.physical_keycode = key
	event.pressed = is_down
	Input.parse_input_event(event)


func test_holding_forward_wrecks_the_car_at_the_wall_and_a_key_repairs_it() -> void:
	ground.free()
	var demo: Node = load("res://demo/main.tscn").instantiate()
	add_child(demo)
	var car: CrushformVehicle = demo.get_node("Player/Damage")
	_press(KEY_UP, true)
	await wait(4.5)
	_press(KEY_UP, false)
	check(car.get_crush(Zone.FRONT) > 0.3, "the front is crushed, by %.2f m" % car.get_crush(Zone.FRONT))
	_press(KEY_R, true)
	await wait(1)
	check(car.get_crush(Zone.FRONT) == 0, "it is whole again")
	check(body_of(car).linear_velocity.length() < 2, "growing back into the wall does not throw it")
