// What the kernels of wind and ribbons are given; Parameters in effects_test.cpp mirrors it. A point is six vectors:
// its position, normal, tangent, first and last UV sets, second and third, and colour. The first four become its
// position, its normal, a plant's position a frame ago, and a plant's tint or a ribbon's glow, all in the model's
// space.
layout(binding = 0, std140) uniform Parameters {
    vec4 numbers[12]; // The second clip is played.
    vec4 own[5];      // The parameters of the wind or the ribbons.
    vec4 now;         // Whole seconds, the rest, the frame's length, and the clip's time that should come of them.
    vec4 blow, gusts; // The direction and the strength; and the gusts' share, size and speed.
    vec4 viewpoint;   // W is the disable distance.
    vec4 velocity;    // In the world. W is the stillness that should come of the viewpoint.
    vec4 to_world[4], to_model[4];
};
layout(binding = 6) buffer Points {
    vec4 points[];
};
