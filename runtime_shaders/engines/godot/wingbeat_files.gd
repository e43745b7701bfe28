@tool
extends RefCounted
## Which files a bake has, and how the editor must import them.

## What wingbeat_importer.gd turns into a scene.
const SCENE := "bake.wingbeat"

## Data must reach the GPU bit for bit, even where its alpha is 0.
const TEXTURE_OPTIONS := {
	"compress/mode": 3,  # VRAM Uncompressed.
	"detect_3d/compress_to": 0,
	"mipmaps/generate": false,
	"process/fix_alpha_border": false,
	"process/premult_alpha": false,
	"process/hdr_as_srgb": false,
	"process/hdr_clamp_exposure": false,
	"process/size_limit": 0,
}

## Ribbons' pictures. Block compression would band their soft edges.
const PICTURE_OPTIONS := {
	"compress/mode": 0,  # Lossless.
	"detect_3d/compress_to": 0,
	"mipmaps/generate": true,
}

## The vertices must stay as they are, and a mesh's name must not change what its node is.
const SCENE_OPTIONS := {
	"meshes/force_disable_compression": true,
	"meshes/generate_lods": false,
	"meshes/create_shadow_meshes": false,
	"meshes/light_baking": 0,
	"nodes/root_scale": 1.0,
	"nodes/use_node_type_suffixes": false,
	"nodes/use_name_suffixes": false,
}


static func bakes_under(directory: EditorFileSystemDirectory) -> PackedStringArray:
	var folders := PackedStringArray()
	if directory.find_file_index("bake.json") >= 0:
		var parser := JSON.new()
		parser.parse(FileAccess.get_file_as_string(directory.get_path().path_join("bake.json")))
		if parser.data is Dictionary and parser.data.get("format") == "wingbeat":
			folders.append(directory.get_path())
	for index in directory.get_subdir_count():
		folders.append_array(bakes_under(directory.get_subdir(index)))
	return folders


static func manifest_in(folder: String) -> Dictionary:
	return JSON.parse_string(FileAccess.get_file_as_string(folder.path_join("bake.json")))


## Those that playback reads.
static func played_by(bake: Dictionary) -> Array:
	var files := ["mesh.glb"]
	if bake.ribbons != null:
		files.append_array(bake.ribbons.textures.values())
	for lod: Dictionary in bake.lods:
		files.append(lod.file)
	for page: Dictionary in bake.pages:
		files.append(page.animation.file)
	for clip: Dictionary in bake.clips:
		for part: Dictionary in clip.blur:
			files.append(part.anchor.file)
			if part.volume != null:
				files.append(part.volume.texture.file)
			if part.cards != null:
				files.append_array([part.cards.mesh, part.cards.texture.file])
	return files


## Imports again each file of a bake whose options are wrong. Returns false if the editor has not yet seen them all.
static func make_exact(folder: String) -> bool:
	var bake := manifest_in(folder)
	var files := played_by(bake)
	for page: Dictionary in bake.pages:
		if page.motion != null:
			files.append(page.motion.file)
	for clip: Dictionary in bake.clips:
		for entry: Dictionary in clip.sockets + clip.flowmaps:
			files.append(entry.texture.file)
	if not files.all(func(file: String) -> bool: return FileAccess.file_exists(folder.path_join(file + ".import"))):
		return false
	var changed := PackedStringArray()
	for file: String in files:
		if _configure(folder.path_join(file), _options_for(file, bake)):
			changed.append(folder.path_join(file))
	if not changed.is_empty():
		EditorInterface.get_resource_filesystem().reimport_files(changed)
	return true


## A PNG is either a ribbon's picture or a blur's data.
static func _options_for(file: String, bake: Dictionary) -> Dictionary:
	if file.get_extension() == "glb":
		return SCENE_OPTIONS
	return PICTURE_OPTIONS if bake.ribbons != null and file in bake.ribbons.textures.values() else TEXTURE_OPTIONS


## Returns whether anything changed.
static func _configure(path: String, options: Dictionary) -> bool:
	var settings := ConfigFile.new()
	settings.load(path + ".import")
	var before := settings.encode_to_text()
	for key: String in options:
		settings.set_value("params", key, options[key])
	return settings.encode_to_text() != before and settings.save(path + ".import") == OK
