extends SceneTree
## Runs the tests of one suite: godot -s main.gd -- suites/NAME [TEST]. Any error that a test does not expect fails it.


class Errors:
	extends Logger
	var seen := PackedStringArray()

	func _log_error(
		_function: String, _file: String, _line: int, code: String, rationale: String, _notifies: bool, type: int,
		_traces: Array[ScriptBacktrace]
	) -> void:
		seen.append(("warning: " if type == ERROR_TYPE_WARNING else "") + (rationale if rationale else code))


func _initialize() -> void:
	# A process that a test has started writes to the same output, and must not speak for it.
	var is_child := OS.has_environment("CRUSHFORM_PORT")
	var errors := Errors.new()
	OS.add_logger(errors)
	var arguments := OS.get_cmdline_user_args()
	var script: GDScript = load("res://%s.gd" % arguments[0])
	var names := script.get_script_method_list().map(func(method: Dictionary) -> String: return method.name)
	names = names.filter(func(name: String) -> bool: return name.begins_with("test_" + "".join(arguments.slice(1))))
	var failures := int(names.is_empty())
	for name: String in names:
		await physics_frame
		var suite: Node = script.new()
		suite.errors = errors
		root.add_child(suite)
		await suite.call(name)
		var checks: int = suite.checks
		suite.queue_free()
		await physics_frame
		var unexpected := Array(errors.seen).filter(
			func(error: String) -> bool: return not error.begins_with("warning: ")
		)
		var has_passed := checks > 0 and unexpected.is_empty()
		print("ok     " if has_passed else "FAILED ", name)
		failures += int(not has_passed)
		errors.seen.clear()
	OS.remove_logger(errors)
	if not is_child:
		print("All tests passed" if failures == 0 else "Tests failed")
	quit(failures)
