@tool
extends EditorPlugin
## Keeps a bake.wingbeat beside every bake in the project, and has open scenes follow a rebake.
##
## An importer for bake.json itself would claim every JSON file in the project.

const Files := preload("wingbeat_files.gd")
const Importer := preload("wingbeat_importer.gd")

var _importer := Importer.new()
var _importing := false


func _enter_tree() -> void:
	add_import_plugin(_importer)
	var system := EditorInterface.get_resource_filesystem()
	system.sources_changed.connect(_import_bakes.unbind(1))
	system.resources_reload.connect(_import_bakes.unbind(1), CONNECT_DEFERRED)
	system.filesystem_changed.connect(_import_bakes, CONNECT_DEFERRED)
	_import_bakes.call_deferred()


func _exit_tree() -> void:
	remove_import_plugin(_importer)


func _import_bakes() -> void:
	var system := EditorInterface.get_resource_filesystem()
	if _importing or system.is_scanning() or not is_inside_tree():
		return
	_importing = true
	var changed := false
	for folder in Files.bakes_under(system.get_filesystem()):
		# The stamp changes with every bake, even where the manifest does not.
		var version := FileAccess.get_md5(folder.path_join("bake.json"))
		version += FileAccess.get_md5(folder.path_join("stamp.json")) + "\n"
		var scene := folder.path_join(Files.SCENE)
		if FileAccess.file_exists(scene) and FileAccess.get_file_as_string(scene) == version:
			continue
		if not Files.make_exact(folder):
			continue
		FileAccess.open(scene, FileAccess.WRITE).store_string(version)
		system.update_file(scene)
		system.reimport_files([scene])
		changed = true
	_importing = false
	if changed:
		WingbeatBake.forget_all()
