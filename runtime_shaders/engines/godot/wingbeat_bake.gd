@tool
class_name WingbeatBake
extends RefCounted
## A bake's meshes and materials, which all of its players share.

const MESH_SHADER := preload("wingbeat_mesh.gdshader")
const RESOLVE_SHADER := preload("wingbeat_resolve.gdshader")
const CARDS_SHADER := preload("wingbeat_cards.gdshader")
const VOLUME_SHADER := preload("wingbeat_volume.gdshader")
const FOLIAGE_SHADER := preload("wingbeat_foliage.gdshader")
const COLOURS_SHADER := preload("wingbeat_colours.gdshader")
const RIBBONS_SHADER := preload("wingbeat_ribbons.gdshader")
## The see-through twin of each.
const BLEND_SHADERS := {
	MESH_SHADER: preload("wingbeat_mesh_blend.gdshader"),
	FOLIAGE_SHADER: preload("wingbeat_foliage_blend.gdshader"),
	COLOURS_SHADER: preload("wingbeat_colours_blend.gdshader"),
}
const Sockets := preload("wingbeat_sockets.gd")
const Surface := preload("wingbeat_surface.gd")

## Counts the rebakes that the editor has seen.
static var generation := 0
static var _loaded := {}

var manifest: Dictionary
## Holds every clip.
var bounds: AABB
## A [code]mesh[/code] and a [code]material[/code] for each of the manifest's meshes.
var meshes: Array[Dictionary] = []
## For each clip, for each blur part, the same for its [code]volume[/code] and its [code]cards[/code].
## A bake may have only one of the two.
var parts: Array[Array] = []

var _levels := {}
var _resolves := {}
var _imported: Resource  # What wingbeat_importer.gd made, or an empty one.
var _folder: String
var _clip_tables: Array[Texture2D] = []


## Returns null, with an error, for a file that is not a bake for Godot.
static func open(json: JSON) -> WingbeatBake:
	if not can_open(json):
		return null
	var known: WeakRef = _loaded.get(json.resource_path)
	var bake: WingbeatBake = known.get_ref() if known else null
	if bake == null or bake.manifest != json.data:
		bake = WingbeatBake.new(json.data, json.resource_path.get_base_dir())
		_loaded[json.resource_path] = weakref(bake)
	return bake


## If not, an error says why.
static func can_open(json: JSON) -> bool:
	var data: Variant = json.data
	if not (data is Dictionary and data.get("format") == "wingbeat" and int(data.version) in [1, 2]):
		push_error("Wingbeat: %s is not a bake of version 1 or 2." % json.resource_path)
		return false
	if data.engine not in ["godot", "gltf"] or data.lookup_uv_set > 5:
		push_error("Wingbeat: %s needs --engine godot, and at most 5 UV sets." % json.resource_path)
		return false
	return true


## Has every player open its bake again.
static func forget_all() -> void:
	_loaded.clear()
	generation += 1


static func box_of(box: Dictionary) -> AABB:
	return AABB(_vector(box["min"]), _vector(box["max"]) - _vector(box["min"]))


static func _vector(xyz: Array) -> Vector3:
	return Vector3(xyz[0], xyz[1], xyz[2])


static func _vectors(rows: Array) -> PackedVector4Array:
	var vectors := PackedVector4Array()
	for row: Array in rows:
		vectors.append(Vector4(row[0], row[1], row[2], row[3]))
	return vectors


func _init(data: Dictionary, folder: String) -> void:
	manifest = data
	_folder = folder
	var scene := folder.path_join("bake.wingbeat")
	_imported = load(scene) if ResourceLoader.exists(scene) else Resource.new()
	for page: int in manifest.pages.size():
		_clip_tables.append(_clip_table(page))
	var sources := _meshes_in("mesh.glb")
	for index in sources.size():
		var material := _mesh_material(sources[index], index)
		meshes.append({"mesh": sources[index], "material": material, "blended": material.shader in BLEND_SHADERS.values()})
	_levels[0] = meshes
	bounds = box_of(manifest.clips[0].bounds)
	for clip: Dictionary in manifest.clips:
		bounds = bounds.merge(box_of(clip.bounds))
		parts.append(clip.blur.map(_part))


## The same as [member meshes] for one LOD, where 0 is the whole mesh.
func level(lod: int) -> Array[Dictionary]:
	if not _levels.has(lod):
		var sources := _meshes_in(manifest.lods[lod - 1].file)
		_levels[lod] = [] as Array[Dictionary]
		for index in meshes.size():
			_levels[lod].append({"mesh": sources[index]}.merged(meshes[index]))
	return _levels[lod]


## The last LOD that is off by no more than `metres`.
func coarsest_within(metres: float) -> int:
	var lod := 0
	while lod < manifest.lods.size() and manifest.lods[lod].error <= metres:
		lod += 1
	return lod


## Where a socket is at `progress`, from 0 to 1, through a clip.
func socket(name: String, clip: int, progress: float) -> Transform3D:
	var entry: Dictionary = manifest.clips[clip]
	for found: Dictionary in entry.sockets:
		if found.name == name and _imported.has_meta("sockets"):
			return Sockets.pose(found, _imported.get_meta("sockets")[found.texture.file], progress)
	push_error("Wingbeat: %s has no socket %s. Bake it with --socket, and enable the plug-in." % [_folder, name])
	return Transform3D()


## The [code]mesh[/code] and [code]material[/code] that smooth the smear of one of [member meshes].
func resolve_of(index: int, lod := 0) -> Dictionary:
	if not _resolves.has(index):
		var parameters := {}
		for uniform: Dictionary in RESOLVE_SHADER.get_shader_uniform_list():
			parameters[uniform.name] = meshes[index].material.get_shader_parameter(uniform.name)
		_resolves[index] = _material(RESOLVE_SHADER, parameters)
		# Before all else that is transparent, which the screen's texture lacks.
		_resolves[index].render_priority = Material.RENDER_PRIORITY_MIN
	return {"mesh": level(lod)[index].mesh, "material": _resolves[index]}


## A row of six vec4s for each clip.
func _clip_table(page: int) -> Texture2D:
	var numbers := PackedFloat32Array()
	for clip: Dictionary in manifest.clips:
		for four: Array in clip.storage[page].parameters:
			numbers.append_array(PackedFloat32Array(four))
	var rows: int = manifest.clips.size()
	var image := Image.create_from_data(6, rows, false, Image.FORMAT_RGBAF, numbers.to_byte_array())
	return ImageTexture.create_from_image(image)


func _meshes_in(file: String) -> Array[Mesh]:
	var scene: Node = load(_folder.path_join(file)).instantiate()
	var found: Array[Mesh] = []
	for node in scene.find_children("*", "MeshInstance3D", true, false):
		found.append((node as MeshInstance3D).mesh)
	scene.free()
	return found


func _data(entry: Dictionary) -> Texture2D:
	var texture: Texture2D = load(_folder.path_join(entry.file))
	if OS.is_debug_build():
		var image := texture.get_image()
		var format := Image.FORMAT_RGBA8 if entry.file.ends_with(".png") else Image.FORMAT_RGBAH
		if image and (image.get_format() != format or image.has_mipmaps()):
			push_error("Wingbeat: %s is not exact. Enable the Wingbeat plug-in." % texture.resource_path)
	return texture


func _material(shader: Shader, parameters: Dictionary) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = shader
	for key: String in parameters:
		material.set_shader_parameter(key, parameters[key])
	return material


func _mesh_material(mesh: Mesh, index: int) -> ShaderMaterial:
	var page := int(manifest.meshes[index].page)
	var parameters := {
		"vat_clips": _clip_tables[page],
		"vat_animation": _data(manifest.pages[page].animation),
		"vat_lookup_set": int(manifest.lookup_uv_set),
	}
	# JSON's numbers are all floats.
	if manifest.ribbons != null and float(index) in manifest.ribbons.meshes:
		return _ribbon_material(parameters)
	var shader := MESH_SHADER
	if manifest.wind != null:
		shader = COLOURS_SHADER if manifest.encoding == "colours" else FOLIAGE_SHADER
		parameters["vat_foliage"] = _vectors(manifest.wind.parameters)
	var surface := mesh.surface_get_material(0) as BaseMaterial3D
	if surface:
		parameters.merge(Surface.imported(surface))
		if Surface.is_blended(surface):
			shader = BLEND_SHADERS[shader]
	if _imported.has_meta("gltf"):
		var gltf: Dictionary = _imported.get_meta("gltf")
		parameters.merge(Surface.from_gltf(gltf.materials[index], gltf.samplers))
	var material := _material(shader, parameters)
	if manifest.wind != null:
		WingbeatWind.blow_on(material)
	return material


func _ribbon_material(playback: Dictionary) -> ShaderMaterial:
	var files: Dictionary = manifest.ribbons.textures
	var parameters := {
		"vat_ribbons": _vectors(manifest.ribbons.parameters),
		"vat_wave": load(_folder.path_join(files.wave)),
		"vat_pattern": load(_folder.path_join(files.pattern)),
		"vat_fade": load(_folder.path_join(files.fade)),
		"vat_bloom": load(_folder.path_join(files.bloom)),
	}
	return _material(RIBBONS_SHADER, parameters.merged(playback))


func _part(part: Dictionary) -> Dictionary:
	var shared := {
		"vat_clips": _clip_tables[0],
		"vat_anchor": _data(part.anchor),
		"vat_period": part.period,
		"vat_repeats": int(part.repeats),
	}
	var tiers := {}
	if part.volume != null:
		tiers["volume"] = _volume(part, shared)
	if part.cards != null:
		tiers["cards"] = _cards(part, shared)
	return tiers


func _volume(part: Dictionary, shared: Dictionary) -> Dictionary:
	var divide: Array = part.volume.divide
	var volume := {
		"vat_atlas": _data(part.volume.texture),
		"vat_box_min": _vector(part.volume.box["min"]),
		"vat_box_max": _vector(part.volume.box["max"]),
		"vat_voxels": _vector(part.volume.voxels),
		"vat_steps": int(part.volume.steps),
		"vat_divide": Vector4(divide[0], divide[1], divide[2], divide[3]),
	}
	return {"mesh": BoxMesh.new(), "material": _material(VOLUME_SHADER, volume.merged(shared))}


func _cards(part: Dictionary, shared: Dictionary) -> Dictionary:
	var cards := {
		"vat_atlas": _data(part.cards.texture),
		"vat_direction_scale": _vector(part.cards.direction_scale),
		"vat_columns": part.cards.get("columns", 0.0),
	}
	return {"mesh": _meshes_in(part.cards.mesh)[0], "material": _material(CARDS_SHADER, cards.merged(shared))}
