// Lays see-through surfaces into a whole picture. They dim all of it but what lies in front of them.
uniform sampler2D see_through, in_front;

out vec4 result;

void main() {
    vec4 surfaces = texelFetch(see_through, ivec2(gl_FragCoord.xy), 0);
    vec4 front = texelFetch(in_front, ivec2(gl_FragCoord.xy), 0);
    result = front * surfaces.a + surfaces * (1.0 - front.a); // Its alpha is that of the surfaces.
}
