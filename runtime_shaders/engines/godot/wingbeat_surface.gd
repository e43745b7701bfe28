@tool
extends RefCounted
## The parameters of wingbeat_surface.gdshaderinc, from a glTF material.

## glTF's keys, in the order of the shader's `maps`.
const MAPS := ["baseColorTexture", "metallicRoughnessTexture", "normalTexture", "occlusionTexture", "emissiveTexture"]
const NEAREST := 9728.0
## In the order of the shader's numbers for them: repeat, clamp and mirror.
const WRAPS := [10497.0, 33071.0, 33648.0]


## What Godot's importer kept.
static func imported(material: BaseMaterial3D) -> Dictionary:
	var parameters := {}
	for key in ["albedo_color", "albedo_texture", "normal_texture", "normal_scale", "metallic", "roughness"]:
		parameters[key] = material.get(key)
	for key in ["roughness_texture", "ao_texture", "emission_texture"]:
		parameters[key] = material.get(key)
	if material.transparency == BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR:
		parameters["alpha_cutoff"] = material.alpha_scissor_threshold
	parameters["one_sided"] = material.cull_mode == BaseMaterial3D.CULL_BACK
	parameters["unlit"] = material.shading_mode == BaseMaterial3D.SHADING_MODE_UNSHADED
	return parameters


static func is_blended(material: BaseMaterial3D) -> bool:
	return material.transparency in [BaseMaterial3D.TRANSPARENCY_ALPHA, BaseMaterial3D.TRANSPARENCY_ALPHA_DEPTH_PRE_PASS]


## The rest, from the glTF material itself and the sampler of each texture.
static func from_gltf(material: Dictionary, samplers: Array) -> Dictionary:
	var keys := material.merged(material.get("pbrMetallicRoughness", {}))
	var maps := PackedVector4Array()
	for key: String in MAPS:
		maps.append_array(_map(keys.get(key, {}), samplers[keys[key].index] if key in keys else {}))
	var colour: Array = keys.get("emissiveFactor", [0, 0, 0])
	var strength: float = _extension(material, "KHR_materials_emissive_strength").get("emissiveStrength", 1.0)
	return {
		"maps": maps,
		"has_maps": true,
		"emission": strength * Vector3(colour[0], colour[1], colour[2]),
		"ao_strength": keys.get("occlusionTexture", {}).get("strength", 1.0),
	}


static func _extension(owner: Dictionary, name: String) -> Dictionary:
	return owner.get("extensions", {}).get(name, {})


static func _map(use: Dictionary, sampler: Dictionary) -> PackedVector4Array:
	var transform := _extension(use, "KHR_texture_transform")
	var scale: Array = transform.get("scale", [1, 1])
	var offset: Array = transform.get("offset", [0, 0])
	var angle: float = transform.get("rotation", 0.0)
	var uv_set: float = transform.get("texCoord", use.get("texCoord", 0))
	var wraps := WRAPS.find(sampler.get("wrapS", WRAPS[0])) + 3 * WRAPS.find(sampler.get("wrapT", WRAPS[0]))
	var nearest := 9 if sampler.get("magFilter", 0.0) == NEAREST else 0
	return [
		Vector4(scale[0] * cos(angle), scale[1] * sin(angle), offset[0], uv_set),
		Vector4(-scale[0] * sin(angle), scale[1] * cos(angle), offset[1], wraps + nearest),
	]
