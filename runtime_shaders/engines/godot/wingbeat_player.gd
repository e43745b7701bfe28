@tool
class_name WingbeatPlayer
extends Node3D
## Plays one instance of a bake, and picks each blur part's tier for the camera.

enum Mode { LOOP, ONCE, PING_PONG }
enum Blur { OFF, VOLUME, CARDS }

const Tiers := preload("wingbeat_tiers.gd")
const MOST_COPIES := Tiers.MOST_COPIES
## Seconds. Without it, ribbons snap when the node stops.
const VELOCITY_SMOOTHING := 0.25

## The bake's bake.json.
@export var manifest: JSON:
	set(value):
		manifest = value
		_bake = WingbeatBake.open(value) if value else null
		for instance: Node in _instances.values():
			instance.queue_free()
		_instances.clear()
@export var clip := 0
@export var mode := Mode.LOOP
## Seconds of clip time a second.
@export var speed := 1.0
## The share of the clip at which it starts.
@export var phase := 0.0
@export var blur := Blur.VOLUME
## In seconds.
@export var shutter := 1.0 / 60.0
## Turn it off under temporal anti-aliasing, to save a copy of the screen and a second draw of the smear.
@export var smooth_smear := true
## Follows the shaders' TIME, which gives the vertices motion vectors. The pose then jumps when the speed changes
## or TIME rolls over. A clip that plays once never follows it.
@export var follow_time := false
## For a bake of wind: the distance from the camera by which it has faded out, or 0 for none.
@export var disable_distance := 0.0

var _bake: WingbeatBake
var _played := 0.0  # In clips.
var _instances := {}
var _shown := {}
var _last_place := Vector3.INF
var _velocity := Vector3.ZERO


func play(clip_name: String, how := Mode.LOOP) -> void:
	for index: int in _bake.manifest.clips.size():
		if _bake.manifest.clips[index].name == clip_name:
			clip = index
			mode = how
			_played = (1.0 if speed < 0.0 else 0.0) - phase
			return
	push_error("Wingbeat: %s has no clip named %s." % [name, clip_name])


func _process(delta: float) -> void:
	if _bake == null:
		return
	_measure_velocity(delta)
	clip = clampi(clip, 0, _bake.parts.size() - 1)
	var entry: Dictionary = _bake.manifest.clips[clip]
	if _is_scripted() and entry.duration > 0.0:
		_played += delta * speed / entry.duration
	if mode != Mode.ONCE:
		_played = fposmod(_played, 2.0)  # There and back is two clips long.

	_shown.clear()
	var sharp := range(_bake.meshes.size())
	var camera := get_viewport().get_camera_3d()
	if blur != Blur.OFF and camera:
		for index: int in entry.blur.size():
			_show_part(entry, index, _pixels_per_metre(camera, WingbeatBake.box_of(entry.bounds)))
			for mesh: float in entry.blur[index].meshes:
				sharp.erase(int(mesh))
	for mesh: int in sharp:
		_show(Vector2i(mesh, 0), _bake.meshes[mesh], 0.0, Vector4(0, 1, 0, 0))
	for key: Variant in _instances:
		_instances[key].visible = _shown.has(key)


func _measure_velocity(delta: float) -> void:
	if _last_place.is_finite() and delta > 0.0:
		_velocity = _velocity.lerp((global_position - _last_place) / delta, 1.0 - exp(-delta / VELOCITY_SMOOTHING))
	_last_place = global_position


func _is_scripted() -> bool:
	return mode == Mode.ONCE or not follow_time


func _show_part(entry: Dictionary, index: int, pixels_per_metre: float) -> void:
	var part: Dictionary = entry.blur[index]
	# A part with only one of the two draws that for either.
	var tier := "cards" if part.volume == null or (blur == Blur.CARDS and part.cards != null) else "volume"
	var overrun: float = (absf(phase + _played - 0.5) - 0.5) * entry.duration if mode == Mode.ONCE else 0.0
	var open := Tiers.moving_shutter(shutter * absf(speed), overrun)
	var chosen := Tiers.choose(open, pixels_per_metre, part.speed, part.sweep, part[tier].handover)
	var copies := int(chosen.x)
	var weight := chosen.y
	for copy in copies:
		var lead := Tiers.lead(open, part.period / part.repeats, copy, copies)
		for mesh: float in part.meshes:
			var numbers := Vector4(copy, copies, weight, open)
			_show(Vector2i(int(mesh), copy), _bake.meshes[int(mesh)], lead / entry.duration, numbers)
			if smooth_smear and (copies > 1 or weight > 0.0):
				var resolve := Vector2i(int(mesh), MOST_COPIES + copy)
				_show(resolve, _bake.resolve_of(int(mesh)), lead / entry.duration, numbers)
				_instances[resolve].cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	if weight > 0.0:
		var key := Vector3i(clip, index, blur)
		_show(key, _bake.parts[clip][index][tier], 0.0, Vector4(0, 0, weight, open))
		_instances[key].cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF


## Each instance is made when it is first needed.
func _show(key: Variant, source: Dictionary, lead: float, tier: Vector4) -> void:
	if not _instances.has(key):
		var made := MeshInstance3D.new()
		made.mesh = source.mesh
		made.material_override = source.material
		made.custom_aabb = _bake.bounds
		add_child(made, false, INTERNAL_MODE_BACK)
		_instances[key] = made
	var instance: MeshInstance3D = _instances[key]
	instance.set_instance_shader_parameter("vat_play", Vector4(clip, phase + _played + lead, speed, mode))
	instance.set_instance_shader_parameter("vat_tier", tier)
	instance.set_instance_shader_parameter("vat_scripted", _is_scripted())
	instance.set_instance_shader_parameter("vat_resolved", smooth_smear)
	if source.material.shader == WingbeatBake.RIBBONS_SHADER:
		instance.set_instance_shader_parameter("vat_velocity", _velocity)
		instance.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	if _bake.manifest.wind != null:
		instance.set_instance_shader_parameter("vat_disable_distance", disable_distance)
	_shown[key] = true


## At the nearest point of the clip's bounds, and for a metre of the model's own space.
func _pixels_per_metre(camera: Camera3D, box: AABB) -> float:
	var nearest := to_global(to_local(camera.global_position).clamp(box.position, box.end))
	var zoom := camera.get_camera_projection().y.y * global_basis.get_scale().y
	var pixels := 0.5 * get_viewport().get_visible_rect().size.y * absf(zoom)
	if camera.projection == Camera3D.PROJECTION_ORTHOGONAL:
		return pixels
	return Tiers.pixels_per_metre(pixels, camera.global_position.distance_to(nearest))
