extends CompositorEffect
## Finds each frame's longest motion vector. The engine's texture of them can be sampled, but not read back.

const KERNEL := """#version 450
	layout(binding = 0) uniform sampler2D velocity;
	layout(binding = 1) buffer Result { uint longest; };
	void main() { atomicMax(longest, floatBitsToUint(length(texelFetch(velocity, ivec2(gl_WorkGroupID), 0).xy))); }"""

## In widths of the screen.
var longest := 0.0


func _init() -> void:
	needs_motion_vectors = true


func _render_callback(_stage: int, data: RenderData) -> void:
	var device := RenderingServer.get_rendering_device()
	var buffers: RenderSceneBuffersRD = data.get_render_scene_buffers()
	var source := RDShaderSource.new()
	source.source_compute = KERNEL
	var shader := device.shader_create_from_spirv(device.shader_compile_spirv_from_source(source))
	var sampler := device.sampler_create(RDSamplerState.new())
	var result := device.storage_buffer_create(4, [0, 0, 0, 0])
	var uniforms: Array[RDUniform] = [
		_uniform(0, RenderingDevice.UNIFORM_TYPE_SAMPLER_WITH_TEXTURE, [sampler, buffers.get_velocity_texture()]),
		_uniform(1, RenderingDevice.UNIFORM_TYPE_STORAGE_BUFFER, [result]),
	]
	var pipeline := device.compute_pipeline_create(shader)
	var bound := device.uniform_set_create(uniforms, shader, 0)
	var list := device.compute_list_begin()
	device.compute_list_bind_compute_pipeline(list, pipeline)
	device.compute_list_bind_uniform_set(list, bound, 0)
	device.compute_list_dispatch(list, buffers.get_internal_size().x, buffers.get_internal_size().y, 1)
	device.compute_list_end()
	longest = device.buffer_get_data(result).decode_float(0)
	for made: RID in [shader, sampler, result]:
		device.free_rid(made)


func _uniform(binding: int, type: RenderingDevice.UniformType, ids: Array) -> RDUniform:
	var uniform := RDUniform.new()
	uniform.binding = binding
	uniform.uniform_type = type
	for id: RID in ids:
		uniform.add_id(id)
	return uniform
