// Every kernel includes this and defines run(). gpu::dispatch() splits the threads into ranges.

layout(local_size_x = 64) in; // group_size in compute.cpp

layout(push_constant) uniform ThreadRange {
    uint first_thread;
    uint end_thread;
};

// The same number, since there is one row of groups. Where a branch or a loop's count depends on uniforms alone,
// lavapipe builds the kernel again for each dispatch, and leaks it; so such a one takes its numbers through this.
uint per_thread(uint value) {
    return value + gl_GlobalInvocationID.y;
}

vec4 per_thread(vec4 value) {
    return value + float(gl_GlobalInvocationID.y);
}

#define PER_THREAD_CLIP(all)                                                                                           \
    wb_clip(per_thread(all[0]), per_thread(all[1]), all[2], per_thread(all[3]), per_thread(all[4]), per_thread(all[5]))

void run(uint thread);

void main() {
    uint thread = first_thread + gl_GlobalInvocationID.x;
    if (thread < end_thread)
        run(thread);
}
