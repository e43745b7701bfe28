@tool
extends EditorPlugin
## Given a command line, runs it with the level open. Prints the triangles that the level draws before and after.


func _enter_tree() -> void:
	if not OS.get_cmdline_user_args().is_empty():
		_rebake(OS.get_cmdline_user_args())


func _rebake(command: PackedStringArray) -> void:
	await _settle()
	EditorInterface.open_scene_from_path("res://level.tscn")
	await _settle()
	var before := _triangles()
	OS.execute(command[0], command.slice(1))
	# As when the editor's window gets the focus back.
	EditorInterface.get_resource_filesystem().scan_sources()
	await _settle()
	print(JSON.stringify([before, _triangles()]))
	get_tree().quit()


func _settle() -> void:
	var quiet := 0
	while quiet < 30:
		await get_tree().create_timer(0.03).timeout
		var system := EditorInterface.get_resource_filesystem()
		quiet = 0 if system.is_scanning() or get_tree().root.find_child("*ProgressDialog*", true, false).visible else quiet + 1


func _triangles() -> int:
	var triangles := 0
	for child in EditorInterface.get_edited_scene_root().get_child(0).get_children(true):
		if child.visible:
			triangles += child.mesh.get_faces().size() / 3
	return triangles
