@tool
extends EditorScript
## Sets the import options of every bake in the project. Open it in the script editor and choose File > Run.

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


func _run() -> void:
	var files := _configure_folder("res://")
	EditorInterface.get_resource_filesystem().reimport_files(files)
	print("Wingbeat: set the import options of %d files." % files.size())


func _configure_folder(folder: String) -> PackedStringArray:
	var files := PackedStringArray()
	var manifest := folder.path_join("bake.json")
	if FileAccess.file_exists(manifest):
		var bake: Variant = JSON.parse_string(FileAccess.get_file_as_string(manifest))
		if bake is Dictionary and bake.get("format") == "wingbeat":
			for file: String in _files_named_in(bake):
				if _configure(folder.path_join(file), _options_for(file, bake)):
					files.append(folder.path_join(file))
	for child in DirAccess.get_directories_at(folder):
		if not child.begins_with("."):
			files.append_array(_configure_folder(folder.path_join(child)))
	return files


func _files_named_in(bake: Dictionary) -> Array:
	var files := ["mesh.glb"]
	if bake.ribbons != null:
		files.append_array(bake.ribbons.textures.values())
	for lod: Dictionary in bake.lods:
		files.append(lod.file)
	for page: Dictionary in bake.pages:
		files.append(page.animation.file)
		if page.motion != null:
			files.append(page.motion.file)
	for clip: Dictionary in bake.clips:
		for entry: Dictionary in clip.sockets + clip.flowmaps:
			files.append(entry.texture.file)
		for part: Dictionary in clip.blur:
			files.append(part.anchor.file)
			if part.volume != null:
				files.append(part.volume.texture.file)
			if part.cards != null:
				files.append_array([part.cards.mesh, part.cards.texture.file])
	return files


## A PNG is either a ribbon's picture or a blur's data.
func _options_for(file: String, bake: Dictionary) -> Dictionary:
	if file.get_extension() == "glb":
		return SCENE_OPTIONS
	return PICTURE_OPTIONS if bake.ribbons != null and file in bake.ribbons.textures.values() else TEXTURE_OPTIONS


func _configure(path: String, options: Dictionary) -> bool:
	var settings := ConfigFile.new()
	if settings.load(path + ".import") != OK:
		push_error("Wingbeat: %s is not imported yet. Run this again when it is." % path)
		return false
	for key: String in options:
		settings.set_value("params", key, options[key])
	return settings.save(path + ".import") == OK
