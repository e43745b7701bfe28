@tool
class_name WingbeatPlayer
extends Node3D
## Plays one instance of a bake, and picks its LOD and each blur part's tier for the camera.

## At the end of a clip that plays once, and at each end of one that repeats.
signal clip_ended(clip_name: String)

enum Mode { LOOP, ONCE, PING_PONG }
enum Blur { OFF, VOLUME, CARDS }

const Draws := preload("wingbeat_draws.gd")
const Playhead := preload("wingbeat_playhead.gd")
const Tiers := preload("wingbeat_tiers.gd")
const MOST_COPIES := Tiers.MOST_COPIES
## Seconds. Without it, ribbons snap when the node stops.
const VELOCITY_SMOOTHING := 0.25

## The bake's bake.json.
@export var manifest: JSON:
	set(value):
		manifest = value
		_opened = -1
@export var clip := 0
@export var mode := Mode.LOOP
## Seconds of clip time a second.
@export var speed := 1.0
## Beats or turns a second. Unless it is 0, it takes the place of the speed.
@export var beat_rate := 0.0
## The share of the clip at which it starts.
@export var phase := 0.0
@export var blur := Blur.VOLUME
## In seconds.
@export var shutter := 1.0 / 60.0
## Turn it off under temporal anti-aliasing, to save a copy of the screen and a second draw of the smear.
@export var smooth_smear := true
## 0 is the whole mesh. At -1 it is the coarsest that is off by less than a pixel.
@export_range(-1, 8) var lod := -1
## Follows the shaders' TIME, which gives the vertices motion vectors. The pose then jumps when the speed changes
## or TIME rolls over. A clip that plays once never follows it, nor does a player whose sockets are in use.
@export var follow_time := false
## For a bake of wind: the distance from the camera by which it has faded out, or 0 for none.
@export var disable_distance := 0.0
## The node that follows each socket, by the socket's name.
@export var attachments: Dictionary[String, Node3D] = {}

var _bake: WingbeatBake
var _opened := -1  # The WingbeatBake.generation of _bake.
var _played := 0.0  # In clips.
var _before: Playhead
var _before_share := 0.0
var _fade_seconds := 0.0
var _instances := {}
var _last_place := Vector3.INF
var _velocity := Vector3.ZERO


## Starts a clip, and over `fade` seconds replaces the one that was playing.
func play(clip_name: String, how := Mode.LOOP, fade := 0.0) -> void:
	var names: Array = _open().manifest.clips.map(func(entry: Dictionary) -> String: return entry.name) if _open() else []
	if clip_name not in names:
		push_error("Wingbeat: %s has no clip named %s. It has %s." % [name, clip_name, names])
		return
	_before = _playhead()
	_before_share = 1.0 if fade > 0.0 else 0.0
	_fade_seconds = fade
	clip = names.find(clip_name)
	mode = how
	_played = (1.0 if _playhead().speed < 0.0 else 0.0) - phase


## Where a bone that was baked with --socket is, in this node's space.
func socket(socket_name: String) -> Transform3D:
	if _open() == null:
		return Transform3D()
	var pose := _bake.socket(socket_name, _playhead().clip, _playhead().within_clip())
	if _before_share > 0.0:
		pose = pose.interpolate_with(_bake.socket(socket_name, _before.clip, _before.within_clip()), _before_share)
	return pose


func _process(delta: float) -> void:
	if _open() == null:
		return
	_measure_velocity(delta)
	_advance(delta)
	for socket_name in attachments:
		if is_instance_valid(attachments[socket_name]):
			attachments[socket_name].global_transform = global_transform * socket(socket_name)
	var hidden := _instances.duplicate()
	for draw in _choose_draws():
		_show(draw)
		hidden.erase(draw.key)
	for instance: MeshInstance3D in hidden.values():
		instance.visible = false


func _open() -> WingbeatBake:
	if _opened != WingbeatBake.generation:
		_opened = WingbeatBake.generation
		_bake = WingbeatBake.open(manifest) if manifest else null
		_before_share = 0.0
		for instance: Node in _instances.values():
			instance.queue_free()
		_instances.clear()
	return _bake


func _playhead() -> Playhead:
	var head := Playhead.new()
	head.clip = clampi(clip, 0, _bake.parts.size() - 1)
	head.mode = mode
	head.progress = phase + _played
	var entry: Dictionary = _bake.manifest.clips[head.clip]
	head.speed = beat_rate * (entry.blur[0].period if entry.blur else entry.period) if beat_rate else speed
	return head


func _advance(delta: float) -> void:
	if _before_share > 0.0:
		_before_share = maxf(_before_share - delta / _fade_seconds, 0.0)
		_before.progress += _step(_before, delta)
	var head := _playhead()
	_played += _step(head, delta)
	if mode != Mode.ONCE:
		_played = fposmod(_played, 2.0)  # There and back is two clips long.
	if head.ends_within(_step(head, delta)):
		clip_ended.emit(_bake.manifest.clips[head.clip].name)


## In clips.
func _step(head: Playhead, delta: float) -> float:
	var duration: float = _bake.manifest.clips[head.clip].duration
	return delta * head.speed / duration if duration > 0.0 and _is_scripted() else 0.0


func _measure_velocity(delta: float) -> void:
	if _last_place.is_finite() and delta > 0.0:
		_velocity = _velocity.lerp((global_position - _last_place) / delta, 1.0 - exp(-delta / VELOCITY_SMOOTHING))
	_last_place = global_position


func _is_scripted() -> bool:
	return mode == Mode.ONCE or not follow_time or not attachments.is_empty()


func _choose_draws() -> Array[Dictionary]:
	var draws := Draws.new()
	draws.bake = _bake
	draws.now = _playhead()
	draws.before = _before
	draws.before_share = _before_share
	draws.shutter = shutter
	draws.smooth_smear = smooth_smear
	draws.lod = clampi(lod, 0, _bake.manifest.lods.size())
	var viewport: Viewport = get_viewport()
	if Engine.is_editor_hint():
		viewport = Engine.get_singleton("EditorInterface").get_editor_viewport_3d()
	if viewport.get_camera_3d():
		draws.tier = ["", "volume", "cards"][blur]
		draws.pixels_per_metre = _pixels_per_metre(viewport, _bake.manifest.clips[draws.now.clip].bounds)
		if lod < 0:
			draws.lod = _bake.coarsest_within(1.0 / draws.pixels_per_metre)
	return draws.list()


## Each instance is made when it is first needed.
func _show(draw: Dictionary) -> void:
	if not _instances.has(draw.key):
		var made := MeshInstance3D.new()
		made.mesh = draw.source.mesh
		made.material_override = draw.source.material
		made.custom_aabb = _bake.bounds
		if not draw.shadow:
			made.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
		add_child(made, false, INTERNAL_MODE_BACK)
		_instances[draw.key] = made
	var instance: MeshInstance3D = _instances[draw.key]
	instance.visible = true
	for key: String in ["vat_play", "vat_before", "vat_tier"]:
		instance.set_instance_shader_parameter(key, draw.get(key, Vector4.ZERO))
	instance.set_instance_shader_parameter("vat_before_share", _before_share)
	instance.set_instance_shader_parameter("vat_scripted", _is_scripted())
	instance.set_instance_shader_parameter("vat_resolved", smooth_smear)
	if _bake.manifest.ribbons != null:
		instance.set_instance_shader_parameter("vat_velocity", _velocity)
	if _bake.manifest.wind != null:
		instance.set_instance_shader_parameter("vat_disable_distance", disable_distance)


## At the nearest point of the clip's bounds, and for a metre of the model's own space.
func _pixels_per_metre(viewport: Viewport, bounds: Dictionary) -> float:
	var camera := viewport.get_camera_3d()
	var box := WingbeatBake.box_of(bounds)
	var nearest := to_global(to_local(camera.global_position).clamp(box.position, box.end))
	var zoom := camera.get_camera_projection().y.y * global_basis.get_scale().y
	var pixels := 0.5 * viewport.get_visible_rect().size.y * absf(zoom)
	if camera.projection == Camera3D.PROJECTION_ORTHOGONAL:
		return pixels
	return Tiers.pixels_per_metre(pixels, camera.global_position.distance_to(nearest))
