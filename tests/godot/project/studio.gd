extends Node3D
## Photographs the shots of a JSON file into a folder, lit as `wingbeat render` lights them.

var _camera := Camera3D.new()
var _sun := DirectionalLight3D.new()


func _ready() -> void:
	var job: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(OS.get_cmdline_user_args()[0]))
	_build_studio()
	await _run_for(job.clock)
	for shot: Dictionary in job.shots:
		var subject := _subject(shot)
		add_child(subject)
		_camera.set_orthogonal(shot.height, 0.05 * shot.height, 8.0 * shot.height)
		if shot.get("perspective", false):
			_camera.projection = Camera3D.PROJECTION_PERSPECTIVE
		_camera.look_at_from_position(_vector(shot.eye), _vector(shot.target))
		_sun.shadow_enabled = shot.get("shadows", false)
		await _run_for(0.0)
		if "play" in shot:
			subject.play(shot.play, WingbeatPlayer.Mode.LOOP, shot.fade)
			await _run_for(shot.fade / 2.0)
		if "step" in shot:
			var motion := await _longest_motion(shot.step)
			FileAccess.open("%s/%s.txt" % [job.folder, shot.name], FileAccess.WRITE).store_string(str(motion))
		get_viewport().get_texture().get_image().save_png("%s/%s.png" % [job.folder, shot.name])
		subject.free()
	get_tree().quit()


## One frame. With --fixed-fps 1, that is all the time that passes.
func _run_for(seconds: float) -> void:
	await RenderingServer.frame_post_draw
	Engine.time_scale = seconds
	await RenderingServer.frame_post_draw
	Engine.time_scale = 0.0


func _longest_motion(seconds: float) -> float:
	var effect: CompositorEffect = load("res://velocity.gd").new()
	_camera.compositor = Compositor.new()
	_camera.compositor.compositor_effects = [effect]
	await _run_for(0.0)
	await _run_for(seconds)
	return effect.longest


func _init() -> void:
	Engine.time_scale = 0.0


func _build_studio() -> void:
	_camera.fov = 30.0
	_camera.environment = Environment.new()
	_camera.environment.background_mode = Environment.BG_COLOR
	_camera.environment.background_color = Color("506070")
	_camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	_camera.environment.ambient_light_color = Color(0.47, 0.49, 0.53).linear_to_srgb()
	_camera.environment.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED
	_sun.light_color = Color(0.80, 0.76, 0.68).linear_to_srgb()
	_sun.light_specular = 0.0
	_sun.directional_shadow_mode = DirectionalLight3D.SHADOW_ORTHOGONAL
	_sun.look_at_from_position(Vector3(0.35, 0.8, 0.5), Vector3.ZERO)
	var wind := WingbeatWind.new()
	wind.strength = 1.0
	wind.look_at_from_position(Vector3.ZERO, Vector3.RIGHT)
	for node: Node in [_camera, _sun, wind]:
		add_child(node)


func _subject(shot: Dictionary) -> Node3D:
	var subject: Node3D
	if "swarm" in shot:
		subject = _swarm(WingbeatBake.open(load(shot.load)), shot.swarm)
	elif shot.load.ends_with(".json"):
		subject = WingbeatPlayer.new()
		subject.manifest = load(shot.load)
	else:
		subject = load(shot.load).instantiate()
	for key: String in shot.get("set", {}):
		subject.set(key, shot.set[key])
	if "floor" in shot:
		var floor := MeshInstance3D.new()
		floor.mesh = PlaneMesh.new()
		floor.position = _vector(shot.floor)
		floor.basis = _sun.basis * Basis(Vector3.RIGHT, PI / 2.0)
		subject.add_child(floor)
	return subject


## Each of `birds` is a place and a phase.
func _swarm(bake: WingbeatBake, birds: Array) -> Node3D:
	var swarm := Node3D.new()
	for entry in bake.meshes:
		var many := MultiMeshInstance3D.new()
		many.multimesh = MultiMesh.new()
		many.multimesh.transform_format = MultiMesh.TRANSFORM_3D
		many.multimesh.use_custom_data = true
		many.multimesh.use_colors = true
		many.multimesh.mesh = entry.mesh
		many.multimesh.instance_count = birds.size()
		for index in birds.size():
			many.multimesh.set_instance_transform(index, Transform3D(Basis(), _vector(birds[index])))
			many.multimesh.set_instance_color(index, Color.WHITE)
			many.multimesh.set_instance_custom_data(index, Color(0.0, birds[index][3], 1.0, 0.0))
		many.material_override = entry.material
		many.custom_aabb = bake.bounds.grow(10.0)
		many.set_instance_shader_parameter("vat_custom_data", true)
		swarm.add_child(many)
	return swarm


func _vector(xyz: Array) -> Vector3:
	return Vector3(xyz[0], xyz[1], xyz[2])
