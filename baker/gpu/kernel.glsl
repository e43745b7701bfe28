// Every kernel includes this and defines run(). gpu::dispatch() splits the threads into ranges.

layout(local_size_x = 64) in; // group_size in compute.cpp

layout(push_constant) uniform ThreadRange {
    uint first_thread;
    uint end_thread;
};

void run(uint thread);

void main() {
    uint thread = first_thread + gl_GlobalInvocationID.x;
    if (thread < end_thread)
        run(thread);
}
