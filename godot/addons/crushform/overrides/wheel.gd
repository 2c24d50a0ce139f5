@tool
class_name CrushformWheel
extends "item.gd"
## Corrects or adds a wheel. Its meshes are moved and scaled to the measures given.

## The hub of the standing car, in the space of the physics body.
@export var center := Vector3.ZERO
@export_range(0, 2, 0.001) var radius_m := 0.0
@export_range(0, 2, 0.001) var width_m := 0.0
## Where the tire meets the rim.
@export_range(0, 2, 0.001) var rim_radius_m := 0.0
@export var steered := Choice.GUESS
