@tool
class_name CrushformPart
extends "item.gd"
## Corrects or adds a door, hood, trunk, bumper or mirror. Places are in the space of the physics body.

enum Kind { GUESS = -1, DOOR, HOOD, TRUNK, BUMPER, MIRROR, OTHER }

@export var kind := Kind.GUESS
## The name of the part that carries this one, or "." for the body.
@export var carrier := ""

@export_group("Hinge")
## A point of the hinge line.
@export var pin := Vector3.ZERO
## Turning counterclockwise about this direction opens the part.
@export var axis := Vector3.ZERO
## Its other mount.
@export var latch := Vector3.ZERO
@export_range(0, 360, 1, "radians_as_degrees") var open_angle := 0.0

@export_group("Strength")
@export_range(0, 100, 0.1, "or_greater") var mass_kg := 0.0
## It comes loose when dents have moved its latch this far.
@export_range(0, 1, 0.01, "or_greater") var loosen_crush_m := 0.0
## It is torn off when dents have moved both mounts this far.
@export_range(0, 1, 0.01, "or_greater") var detach_crush_m := 0.0
## The blow that tears its hinge while it swings.
@export_range(0, 1000, 1, "or_greater") var tear_impulse_ns := 0.0
## The total angle that it swings through before it falls.
@export_range(0, 5000, 1, "or_greater", "radians_as_degrees") var shake_off := 0.0

@export_group("Shape")
## The way that it faces.
@export var outward := Vector3.ZERO
## How deep a place it leaves in the collider.
@export_range(0, 0.5, 0.001) var thickness_m := 0.0
