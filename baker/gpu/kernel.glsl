// Every kernel includes this and defines run(). gpu::dispatch() splits the threads into ranges.

layout(local_size_x = 64) in; // group_size in compute.cpp

layout(push_constant) uniform ThreadRange {
    uint first_thread;
    uint end_thread;
};

// The same number, since there is one row of groups. Where a loop's start and end are both uniforms, lavapipe compiles
// the kernel again for each new pair, unrolled; so start such a loop from this.
uint per_thread(uint value) {
    return value + gl_GlobalInvocationID.y;
}

void run(uint thread);

void main() {
    uint thread = first_thread + gl_GlobalInvocationID.x;
    if (thread < end_thread)
        run(thread);
}
