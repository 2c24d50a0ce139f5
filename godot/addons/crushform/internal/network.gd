extends Node
## Carries the native world's datagrams over Godot's multiplayer API. Peer 1 is the server, and a body's multiplayer
## authority is its driver.

const Wreck := preload("wreck.gd")
const SERVER := 1
const MISMATCHED := 3
## A client greets the server this often until it is answered.
const GREETING_S := 1.0

var server_is_only_source := false
var clients_may_repair := false

var _core: CrushformCore
## The connection that is being served or used; null offline.
var _peer: MultiplayerPeer
var _is_server := false
var _session := 0
## Infinite once the server has answered.
var _until_greeting_s := 0.0
var _sessions: Dictionary[int, int] = {}
## The driver of each replicated body, by the body.
var _drivers: Dictionary[int, int] = {}
var _complaints: Dictionary[String, bool] = {}
## For each peer, the network ids that are out of its range.
var _out_of_range: Dictionary[int, Dictionary] = {}


func _init(core: CrushformCore) -> void:
	name = "Network"
	_core = core


func forget(wreck: Wreck) -> void:
	_drivers.erase(wreck.car.id)
	for ids: Dictionary in _out_of_range.values():
		ids.erase(wreck.network_id)


func set_in_range(wreck: Wreck, peer: int, in_range: bool) -> void:
	var ids: Dictionary = _out_of_range.get_or_add(peer, {})
	if in_range:
		ids.erase(wreck.network_id)
	else:
		ids[wreck.network_id] = true
	if _is_server and _sessions.has(peer) and _drivers.has(wreck.car.id):
		_core.set_in_range(wreck.network_id, peer, in_range)


func step(wrecks: Array, delta: float) -> void:
	_follow_connection()
	if _peer == null:
		return
	for wreck: Wreck in wrecks:
		if wreck.network_id != 0 and wreck.is_active():
			_replicate(wreck)
	var peers := multiplayer.get_peers()
	for peer: int in _sessions.keys():
		if not peer in peers:
			_core.remove_peer(peer)
			_sessions.erase(peer)
			_out_of_range.erase(peer)
	if not _is_server and _until_greeting_s != INF:
		_until_greeting_s -= delta
		if _until_greeting_s <= 0 and SERVER in peers:
			_until_greeting_s = GREETING_S
			_greet.rpc_id(SERVER, _session)
		return
	for datagram: Dictionary in _core.take_datagrams(delta):
		_carry.rpc_id(datagram.peer if _is_server else SERVER, datagram.bytes)


func _follow_connection() -> void:
	var peer := multiplayer.multiplayer_peer
	if peer == null or peer is OfflineMultiplayerPeer or peer.get_connection_status() != peer.CONNECTION_CONNECTED:
		peer = null
	if peer == _peer:
		return
	_peer = peer
	_is_server = peer != null and multiplayer.is_server()
	_sessions.clear()
	_drivers.clear()
	_session = Crypto.new().generate_random_bytes(8).decode_s64(0)
	_until_greeting_s = 0
	if peer == null:
		_core.go_offline()
	elif _is_server:
		_core.serve(server_is_only_source, clients_may_repair)
	else:
		_core.join(_session)


func _replicate(wreck: Wreck) -> void:
	var id := wreck.car.id
	if not _drivers.has(id):
		# A car of the same name may be on its way out, so this is tried again.
		if _core.replicate(id, wreck.network_id):
			_complain(wreck, "another vehicle has its network_id; give one of them its own")
			return
		_drivers[id] = 0
		for peer in _sessions:
			_send_range(peer, wreck.network_id)
	if not _is_server:
		if _core.sync_state(wreck.network_id) == MISMATCHED:
			_complain(wreck, "the server has another model, rigging or mass for it, so its damage is not shared")
		return
	var driver := wreck.car.body.get_multiplayer_authority()
	driver = driver if _sessions.has(driver) else SERVER
	if driver != _drivers[id]:
		_drivers[id] = driver
		_core.set_driver(wreck.network_id, null if driver == SERVER else driver as Variant)


func _send_range(peer: int, network_id: int) -> void:
	if _out_of_range.get(peer, {}).has(network_id):
		_core.set_in_range(network_id, peer, false)


func _complain(wreck: Wreck, reason: String) -> void:
	var message := "Crushform: %s: %s" % [wreck.car.body.get_path(), reason]
	if not _complaints.has(message):
		_complaints[message] = true
		push_warning(message)


@rpc("any_peer", "reliable")
func _greet(session: int) -> void:
	var peer := multiplayer.get_remote_sender_id()
	if not _is_server or _sessions.get(peer) == session:
		return
	_sessions[peer] = session
	_core.add_peer(peer, session)
	for network_id: int in _out_of_range.get(peer, {}):
		_send_range(peer, network_id)
	for id in _drivers:
		_drivers[id] = 0 if _drivers[id] == peer else _drivers[id]
	_welcome.rpc_id(peer, session)


@rpc("any_peer", "reliable")
func _welcome(session: int) -> void:
	if multiplayer.get_remote_sender_id() == SERVER and session == _session:
		_until_greeting_s = INF


@rpc("any_peer", "unreliable")
func _carry(bytes: PackedByteArray) -> void:
	var peer := multiplayer.get_remote_sender_id()
	if _sessions.has(peer) if _is_server else (_peer != null and peer == SERVER):
		_core.receive(peer, bytes)
