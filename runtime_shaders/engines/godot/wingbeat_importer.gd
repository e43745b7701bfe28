@tool
extends EditorImportPlugin
## Imports a bake.wingbeat as a scene whose root plays the bake beside it.
##
## The scene also holds what a game cannot read from the bake's own files, for WingbeatBake.

const Files := preload("wingbeat_files.gd")
const EDITOR_ONLY := ["wingbeat_files.gd", "wingbeat_import.gd", "wingbeat_importer.gd", "wingbeat_plugin.gd"]


func _get_importer_name() -> String:
	return "wingbeat.bake"


func _get_visible_name() -> String:
	return "Wingbeat bake"


func _get_recognized_extensions() -> PackedStringArray:
	return ["wingbeat"]


func _get_save_extension() -> String:
	return "scn"


func _get_resource_type() -> String:
	return "PackedScene"


## After the meshes and textures that it loads.
func _get_import_order() -> int:
	return IMPORT_ORDER_SCENE + 1


func _can_import_threaded() -> bool:
	return false


func _get_import_options(_path: String, _preset: int) -> Array[Dictionary]:
	return []


func _import(source: String, save_path: String, _options: Dictionary, _variants: Array, _made: Array) -> Error:
	var folder := source.get_base_dir()
	var manifest: JSON = ResourceLoader.load(folder.path_join("bake.json"), "", ResourceLoader.CACHE_MODE_REPLACE)
	if manifest == null or not WingbeatBake.can_open(manifest):
		return ERR_INVALID_DATA
	var player := WingbeatPlayer.new()
	player.name = folder.get_file().to_pascal_case() if folder != "res://" else "Bake"
	player.manifest = manifest
	var scene := PackedScene.new()
	scene.pack(player)
	player.free()
	# They are loaded by path, so an export knows that it needs them only from this list.
	scene.set_meta("files", Files.played_by(manifest.data).map(func(file: String) -> Resource: return load(folder.path_join(file))))
	scene.set_meta("runtime", _runtime())
	scene.set_meta("gltf", _read_gltf(folder.path_join("mesh.glb")))
	scene.set_meta("sockets", _read_sockets(folder, manifest.data))
	return ResourceSaver.save(scene, "%s.%s" % [save_path, _get_save_extension()])


## The add-on's scripts and shaders. An export of selected scenes follows neither a class's name nor an #include.
func _runtime() -> Array[Resource]:
	var addon: String = get_script().resource_path.get_base_dir()
	var found: Array[Resource] = []
	for file in DirAccess.get_files_at(addon):
		if file.begins_with("wingbeat_") and file.get_extension() in ["gd", "gdshader", "gdshaderinc"] and file not in EDITOR_ONLY:
			found.append(load(addon.path_join(file)))
	return found


## Godot's own materials have one UV transform, with no rotation, and one sampler for all of their maps.
func _read_gltf(path: String) -> Dictionary:
	var file := FileAccess.open(path, FileAccess.READ)
	file.seek(12)
	var length := file.get_32()
	file.seek(20)
	var gltf: Dictionary = JSON.parse_string(file.get_buffer(length).get_string_from_utf8())
	var materials: Array = gltf.meshes.map(
		func(mesh: Dictionary) -> Dictionary: return gltf.materials[mesh.primitives[0].material]
	)
	var samplers: Array = gltf.get("textures", []).map(
		func(texture: Dictionary) -> Dictionary: return gltf.samplers[texture.sampler] if "sampler" in texture else {}
	)
	return {"materials": materials, "samplers": samplers}


## The bytes of each socket's texture. A game has no EXR reader, and OpenGL ES cannot read halves back from the GPU.
func _read_sockets(folder: String, bake: Dictionary) -> Dictionary:
	var tracks := {}
	for clip: Dictionary in bake.clips:
		for socket: Dictionary in clip.sockets:
			var path := ProjectSettings.globalize_path(folder.path_join(socket.texture.file))
			tracks[socket.texture.file] = Image.load_from_file(path).get_data()
	return tracks
