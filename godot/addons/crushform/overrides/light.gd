@tool
class_name CrushformLight
extends "item.gd"
## Corrects or adds a light that can break.

enum Kind { GUESS = -1, HEAD, TAIL, OTHER }

@export var kind := Kind.GUESS
## The name of the part that carries it, or "." for the body.
@export var carrier := ""
