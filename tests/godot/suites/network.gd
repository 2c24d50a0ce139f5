extends "../stage.gd"
## A server, and a client in a second process that it starts. The client joins after the server's car is wrecked, drives
## its own into a wall, and then sends its hashes until the server has the same.

const PATIENCE_MS := 150000

var _theirs := []
var _cars: Array[CrushformVehicle] = []


func test_a_late_joiner_and_the_server_agree_on_both_cars() -> void:
	name = "Game"
	# Two processes must keep the same time, or one would give up on the other.
	get_tree().physics_frame.connect(func() -> void: OS.delay_msec(8))
	for i in 2:
		var car := make_car()
		body_of(car).name = "Car%d" % i
		_cars.append(add_car(Vector3(20 * i, 0, 0), 0, car))
	var peer := ENetMultiplayerPeer.new()
	peer.set_bind_ip("127.0.0.1")
	if OS.has_environment("CRUSHFORM_PORT"):
		peer.create_client("127.0.0.1", int(OS.get_environment("CRUSHFORM_PORT")))
		multiplayer.multiplayer_peer = peer
		await _play()
	else:
		peer.create_server(0)
		multiplayer.multiplayer_peer = peer
		await _serve(peer.host.get_local_port())
	peer.close()


func _serve(port: int) -> void:
	var whole := _hashes()
	# The server checks a hit against the speed at which it sees the car, so it moves its copy as a game would.
	body_of(_cars[0]).freeze = true
	_cars[1].wreck(5, 0.7)
	_cars[1].tear_off_part("trunk")
	multiplayer.peer_connected.connect(body_of(_cars[0]).set_multiplayer_authority)
	OS.set_environment("CRUSHFORM_PORT", str(port))
	var arguments := [
		"--headless", "--path", ProjectSettings.globalize_path("res://"), "--fixed-fps", "60", "-s", "main.gd"
	]
	var client := OS.create_process(OS.get_environment("GODOT"), arguments + ["--", "suites/network"])
	await _until(func() -> bool: return _theirs == _hashes() or not OS.is_process_running(client))
	check(_theirs == _hashes(), "the client's hashes, %s, are the server's, %s" % [_theirs, _hashes()])
	check(_hashes()[0] != whole[0] and _hashes()[1] != whole[1], "both cars are damaged")
	check_near(_cars[0].get_crush(Zone.FRONT), 0.42, 0.08, "the crush that the client reported")
	for peer in multiplayer.get_peers():
		multiplayer.multiplayer_peer.disconnect_peer(peer)
	await _until(func() -> bool: return not OS.is_process_running(client))
	check(OS.get_process_exit_code(client) == 0, "the client's checks pass")
	if OS.is_process_running(client):
		OS.kill(client)


func _play() -> void:
	body_of(_cars[1]).freeze = true
	await _until(func() -> bool: return _cars[1].get_part_body("trunk") != null)
	await wait(1)
	get_tree().physics_frame.connect(func() -> void:
		if not multiplayer.get_peers().is_empty():
			_take_pose.rpc_id(1, body_of(_cars[0]).transform)
	)
	await crash_into_wall(_cars[0], 56)
	# Only the server breaks lights.
	await _until(func() -> bool: return Array(_cars[0].get_lights()).any(_cars[0].is_light_broken))
	await _until(func() -> bool:
		if not multiplayer.get_peers().is_empty():
			_take_hashes.rpc_id(1, _hashes())
		return multiplayer.get_peers().is_empty()
	)


func _hashes() -> Array:
	return _cars.map(func(car: CrushformVehicle) -> int: return car.get_state_hash())


func _until(is_done: Callable) -> void:
	var deadline := Time.get_ticks_msec() + PATIENCE_MS
	while not is_done.call() and Time.get_ticks_msec() < deadline:
		await get_tree().physics_frame
	check(Time.get_ticks_msec() < deadline, "the other process answers in time")


@rpc("any_peer", "reliable")
func _take_hashes(hashes: Array) -> void:
	_theirs = hashes


@rpc("any_peer", "unreliable_ordered")
func _take_pose(pose: Transform3D) -> void:
	body_of(_cars[0]).transform = pose
