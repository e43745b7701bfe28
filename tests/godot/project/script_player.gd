extends SceneTree
## Drives a player as a game's script would, and prints what it reports as one line of JSON.


func _initialize() -> void:
	await process_frame
	var answers := {}
	for how: String in WingbeatPlayer.Mode:
		for speed: float in [1.0, -1.0]:
			var player := _player("macaw")
			var ends := []
			player.speed = speed
			player.clip_ended.connect(func(clip_name: String) -> void: ends.append(clip_name))
			player.play("glide", WingbeatPlayer.Mode[how])
			for frame in 100:
				player._process(0.1)
			answers["%s %+d" % [how, speed]] = ends
	var bird := _player("placed")
	var rider := Node3D.new()
	root.add_child(rider)
	bird.position = Vector3(1, 2, 3)
	bird.attachments["Hand"] = rider
	bird.beat_rate = 1.5
	answers["rider"] = []
	for frame in 8:
		bird._process(0.13)
		var turn := rider.global_basis.get_rotation_quaternion()
		answers["rider"].append([rider.position.x, rider.position.y, rider.position.z, turn.x, turn.y, turn.z, turn.w])
	print(JSON.stringify(answers))
	quit()


func _player(folder: String) -> WingbeatPlayer:
	var player: WingbeatPlayer = load("res://%s/bake.wingbeat" % folder).instantiate()
	root.add_child(player)
	player.set_process(false)
	return player
