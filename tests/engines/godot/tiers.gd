extends SceneTree
## Answers the inputs of tier_cases.txt.

const Tiers := preload("wingbeat_tiers.gd")


func _init() -> void:
	var answers := FileAccess.open("res://answers.txt", FileAccess.WRITE)
	for line in FileAccess.get_file_as_string("res://cases.txt").split("\n", false):
		var n := line.split_floats(" ")
		var open := Tiers.moving_shutter(n[0], n[1])
		var chosen := Tiers.choose(open, Tiers.pixels_per_metre(n[2], n[3]), n[4], n[5], n[6])
		var lead := Tiers.lead(open, n[7], 0, int(chosen.x)) if chosen.x > 0.0 else 0.0
		answers.store_line("%f %f %f" % [chosen.x, chosen.y, lead])
	answers.close()
	quit()
