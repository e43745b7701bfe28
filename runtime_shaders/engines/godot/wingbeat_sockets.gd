@tool
extends RefCounted
## wb_socket() of wingbeat_clip.gdshaderinc, for placing nodes.


## `halves` are the bytes of the socket's texture, and `progress` through the clip is from 0 to 1.
static func pose(socket: Dictionary, halves: PackedByteArray, progress: float) -> Transform3D:
	var columns: Array[Vector4] = [Vector4.ZERO, Vector4.ZERO, Vector4.ZERO]
	var rows := _rows(int(socket.frames), socket.blend, progress * socket.frames)
	for row: int in rows:
		for column in 3:
			for channel in 4:
				var bits := halves.decode_u16(2 * (4 * (3 * row + column) + channel))
				columns[column][channel] += rows[row] * maxi((bits & 0x7FFF) - 1023, 0) * (-1 if bits & 0x8000 else 1)
	var place: Vector4 = socket.step * (columns[0] + columns[1] / 32768.0)
	var turn := Quaternion(columns[2].x, columns[2].y, columns[2].z, columns[2].w + 1e-9).normalized()
	return Transform3D(Basis(turn), Vector3(place.x, place.y, place.z))


## The weight of each row that counts at a frame and its fraction.
static func _rows(frames: int, blend: String, at: float) -> Dictionary:
	var frame := int(at + (0.001 if blend in ["step", "jump"] else 0.0))
	var first := 2 * mini(frame, frames) if blend == "jump" else mini(frame, frames)
	if blend == "step" or frame >= frames:
		return {first: 1.0}
	if blend != "cubic":
		return {first: 1.0 - maxf(at - frame, 0.0), first + 1: maxf(at - frame, 0.0)}
	first = clampi(frame - 1, 0, frames - 3)
	var weights := {}
	for row in range(first, first + 4):
		weights[row] = 1.0
		for other in range(first, first + 4):
			if other != row:
				weights[row] *= (at - other) / (row - other)
	return weights
