@tool
class_name WingbeatWind
extends Node3D
## The scene's one wind, which blows along this node's -Z.

## 0 is calm and 1 a storm.
@export var strength := 0.6
## The share of the strength that is lost between gusts.
@export_range(0.0, 1.0) var gustiness := 0.6
## Metres from one gust to the next.
@export var gust_size := 10.0
## In metres a second.
@export var gust_speed := 5.0

# Weak references. Global uniforms would keep the shaders from compiling until the project's settings declare them.
static var _materials := []


## WingbeatBake does this for its own materials. Do it for a copy, or for one with a shader of your own.
static func blow_on(material: ShaderMaterial) -> void:
	_materials.append(weakref(material))


func _process(_delta: float) -> void:
	_blow(strength)


func _exit_tree() -> void:
	_blow(0.0)


func _blow(force: float) -> void:
	var direction := -global_basis.z.normalized()
	for index in range(_materials.size() - 1, -1, -1):
		var material: ShaderMaterial = _materials[index].get_ref()
		if material == null:
			_materials.remove_at(index)
			continue
		material.set_shader_parameter("vat_wind", Vector4(direction.x, direction.y, direction.z, force))
		material.set_shader_parameter("vat_gusts", Vector3(gustiness, gust_size, gust_speed))
