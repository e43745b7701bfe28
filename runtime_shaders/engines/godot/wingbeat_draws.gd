@tool
extends RefCounted
## Chooses what a player draws in one frame.

const Playhead := preload("wingbeat_playhead.gd")
const Tiers := preload("wingbeat_tiers.gd")

var bake: WingbeatBake
var now: Playhead
## The clip that is fading out, and how much of it is left.
var before: Playhead
var before_share := 0.0
var lod := 0
## "volume" or "cards", or empty for no blur.
var tier := ""
var shutter := 0.0
var pixels_per_metre := 0.0
var smooth_smear := true


## Each has a `key` that is the same from frame to frame, a `source`, whether it casts a `shadow`, and the instance
## parameters `vat_play`, `vat_before` and `vat_tier`.
func list() -> Array[Dictionary]:
	var draws: Array[Dictionary] = []
	var smears := {}
	if tier and before_share > 0.0:
		_add_parts(draws, smears, before, before_share)
	if tier:
		_add_parts(draws, smears, now, 1.0 - before_share)
	for mesh in bake.meshes.size():
		_add_copies(draws, mesh, smears.get(mesh, {"copies": 1, "weight": 0.0, "seconds": 0.0}))
	return draws


## Adds a clip's volumes or cards, and notes in `smears` what that leaves of each mesh.
func _add_parts(draws: Array[Dictionary], smears: Dictionary, head: Playhead, share: float) -> void:
	var clip: Dictionary = bake.manifest.clips[head.clip]
	for index: int in clip.blur.size():
		var part: Dictionary = clip.blur[index]
		# A part with only one of the two draws that for either.
		var drawn := tier if part[tier] != null else ("cards" if tier == "volume" else "volume")
		var open := Tiers.moving_shutter(shutter * absf(head.speed), head.overrun() * clip.duration)
		var chosen := Tiers.choose(open, pixels_per_metre, part.speed, part.sweep, part[drawn].handover)
		for mesh: float in part.meshes:
			var smear: Dictionary = smears.get_or_add(int(mesh), {"weight": 0.0})
			smear.weight += share * chosen.y
			smear.copies = int(chosen.x) if chosen.x > 0.0 else Tiers.MOST_COPIES
			smear.seconds = minf(open, part.period / part.repeats) / maxf(absf(head.speed), 1e-9)
		if share * chosen.y > 0.0:
			var draw := _draw([drawn, head == now, head.clip, index], bake.parts[head.clip][index][drawn], false)
			draws.append(draw.merged({"vat_play": head.numbers(0.0), "vat_tier": Vector4(0, 0, share * chosen.y, open)}))


func _add_copies(draws: Array[Dictionary], mesh: int, smear: Dictionary) -> void:
	var source := bake.level(lod)[mesh]
	if smear.weight > 0.9999:
		return
	var resolved: bool = smooth_smear and not source.blended and (smear.copies > 1 or smear.weight > 0.0)
	for copy: int in smear.copies:
		var lead := Tiers.lead(smear.seconds, INF, copy, smear.copies)
		var numbers := {
			"vat_play": _ahead(now, lead),
			"vat_before": _ahead(before if before_share > 0.0 else now, lead),
			"vat_tier": Vector4(copy, smear.copies, smear.weight, 0),
		}
		var glows: bool = source.material.shader == WingbeatBake.RIBBONS_SHADER
		draws.append(_draw(["mesh", lod, mesh, copy], source, not glows).merged(numbers))
		if resolved:
			draws.append(_draw(["resolve", lod, mesh, copy], bake.resolve_of(mesh, lod), false).merged(numbers))


func _ahead(head: Playhead, seconds: float) -> Vector4:
	return head.numbers(seconds * head.speed / maxf(bake.manifest.clips[head.clip].duration, 1e-9))


func _draw(key: Array, source: Dictionary, shadow: bool) -> Dictionary:
	return {"key": key, "source": source, "shadow": shadow}
