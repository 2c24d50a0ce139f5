extends RefCounted
## One physics body and its body in the native world, and where they are.

const Rig := preload("rig.gd")

var core: CrushformCore
var id: int
var body: RigidBody3D
var rig: Rig
## From the rig's space to the world's, and back.
var pose := Transform3D()
var to_rig := Transform3D()
## Of the rig's origin.
var velocity := Vector3.ZERO
var spin := Vector3.ZERO
var state: PhysicsDirectBodyState3D
## The indices of the body's shapes that are no part of its shell.
var other_shapes: Dictionary[int, bool] = {}


func _init(native: CrushformCore, body_id: int, physics_body: RigidBody3D, its_rig: Rig) -> void:
	core = native
	id = body_id
	body = physics_body
	rig = its_rig
	locate()


func locate() -> void:
	pose = body.global_transform.orthonormalized() * rig.to_body
	to_rig = pose.inverse()


func report_motion(delta: float) -> void:
	var before := pose
	state = PhysicsServer3D.body_get_direct_state(body.get_rid())
	locate()
	if body.freeze or state == null:
		velocity = (pose.origin - before.origin) / delta
		spin = (pose.basis * before.basis.transposed()).get_euler() / delta
	else:
		spin = state.angular_velocity
		velocity = state.linear_velocity + spin.cross(pose.origin - state.transform.origin - state.center_of_mass)
	core.report_motion(id, pose, velocity, spin, gravity())


func gravity() -> Vector3:
	return state.total_gravity if state != null and not body.freeze else Vector3(0, -9.8, 0)


func velocity_at(point: Vector3) -> Vector3:
	return velocity + spin.cross(point - pose.origin)


## A body whose mass is not a real car's crashes as if it were.
func mass_scale() -> float:
	return rig.found.mass_kg / body.mass


func space() -> PhysicsDirectSpaceState3D:
	return body.get_world_3d().direct_space_state


## A query that meets what the body does.
func new_ray() -> PhysicsRayQueryParameters3D:
	return PhysicsRayQueryParameters3D.create(Vector3.ZERO, Vector3.ZERO, body.collision_mask, [body.get_rid()])
