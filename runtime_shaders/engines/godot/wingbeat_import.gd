@tool
extends EditorScript
## Sets the import options of every bake in the project, where the plug-in is not enabled to do so.
## Open it in the script editor and choose File > Run.

const Files := preload("wingbeat_files.gd")


func _run() -> void:
	for folder in Files.bakes_under(EditorInterface.get_resource_filesystem().get_filesystem()):
		if Files.make_exact(folder):
			print("Wingbeat: set the import options of %s." % folder)
		else:
			push_error("Wingbeat: %s is not imported yet. Run this again when it is." % folder)
