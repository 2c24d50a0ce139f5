extends "../stage.gd"
## A detailed car by other people, as the command line has converted it. Run under both physics engines.


func _concept() -> CrushformVehicle:
	var car := make_car(model("concept"))
	body_of(car).mass = report_of("concept").mass_kg
	return car


func test_a_wall_dents_as_deep_as_on_the_command_line() -> void:
	var car := add_car(Vector3.ZERO, 0, _concept())
	await crash_into_wall(car, 56)
	var expected: float = report_of("concept").crush_mm / 1000
	check_near(deepest_dent(car), expected, 0.2 * expected, "crush")


func test_a_door_comes_off_in_a_hard_side_crash() -> void:
	await check_door_comes_off(_concept(), _concept())
