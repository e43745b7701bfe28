// Draws the first clip of a bake from the front, with only the reader library and the runtime shaders.
// With a shutter, what beats is drawn as its blur cards. It has no volume, so a part with no cards stays sharp.

#include "gl.h"

#include <wingbeat/reader.h>

#include <algorithm>
#include <iostream>
#include <set>

namespace {

namespace reader = wingbeat::reader;

constexpr int picture_size = 512;

void bind_data(GLuint program, const char* name, int unit, const reader::Texture& texture, GLint filter) {
    if (texture.bytes.empty())
        bind_texture(program, name, unit, GL_RGBA16F, texture.width, texture.height, texture.halves.data(), filter);
    else
        bind_texture(program, name, unit, GL_RGBA8, texture.width, texture.height, texture.bytes.data(), filter);
}

/// What scene.glsl declares.
GLuint start_pass(const std::string& name, const reader::Clip& clip, float time) {
    const GLuint program = use_program(name);
    const auto [x0, y0, z0, x1, y1, z1] = clip.bounds;
    glUniform4f(glGetUniformLocation(program, "view"), (x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2,
                0.55F * std::max({x1 - x0, y1 - y0, z1 - z0}));
    glUniform1f(glGetUniformLocation(program, "time"), time);
    bind_block(program, "Clip", 0, clip.parameters[0]);
    return program;
}

void draw_meshes(const reader::Bake& bake, float time, const std::set<std::size_t>& hidden) {
    const reader::Clip& clip = bake.clips[0];
    const GLuint program = start_pass("mesh", clip, time);
    for (std::size_t index = 0; index < bake.meshes.size(); ++index) {
        if (hidden.contains(index))
            continue;
        const reader::Mesh& mesh = bake.meshes[index];
        bind_block(program, "Clip", 0, clip.parameters[mesh.page]);
        bind_data(program, "animation", 0, bake.pages[mesh.page].animation, GL_NEAREST);

        const reader::Material& material = bake.materials[mesh.material];
        const reader::Picture white{1, 1, {255, 255, 255, 255}};
        const reader::Picture& picture = material.picture < 0 ? white : bake.pictures[material.picture];
        bind_texture(program, "picture", 1, GL_SRGB8_ALPHA8, picture.width, picture.height, picture.rgba.data(),
                     GL_LINEAR);
        glUniform4fv(glGetUniformLocation(program, "base_colour"), 1, material.base_colour.data());
        glUniform1f(glGetUniformLocation(program, "least_alpha"), material.blended ? 0.5F : material.alpha_cutoff);

        const reader::Geometry& geometry = mesh.geometry;
        draw({{&geometry.positions, 3},
              {&geometry.normals, 3},
              {&geometry.tangents, 4},
              {&geometry.uvs, 2},
              {&geometry.lookups, 2}},
             geometry.indices);
    }
}

void draw_cards(const reader::Clip& clip, float time, float shutter) {
    const GLuint program = start_pass("cards", clip, time);
    glEnable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(GL_FALSE);
    for (const reader::BlurPart& part : clip.blur) {
        if (part.cards.width == 0)
            continue;
        bind_block(program, "Cards", 1, part.cards_parameters);
        bind_data(program, "anchor_track", 0, part.anchor, GL_NEAREST);
        bind_data(program, "atlas", 1, part.cards, GL_LINEAR);
        glUniform3f(glGetUniformLocation(program, "beat"), part.period, static_cast<float>(part.repeats), shutter);
        const reader::Geometry& cards = part.cards_geometry;
        draw({{&cards.positions, 3}, {&cards.normals, 3}, {&cards.uvs, 2}, {&cards.lookups, 2}}, cards.indices);
    }
}

} // namespace

int main(int argc, char** argv) try {
    if (argc != 5) {
        std::cerr << "usage: renderer BAKE TIME SHUTTER PICTURE.pam\n";
        return 2;
    }
    const reader::Bake bake = reader::load(argv[1]);
    const float time = std::stof(argv[2]), shutter = std::stof(argv[3]);
    std::set<std::size_t> blurred;
    for (const reader::BlurPart& part : bake.clips[0].blur)
        if (shutter > 0 && part.cards.width > 0)
            blurred.insert(part.meshes.begin(), part.meshes.end());

    start_gl(picture_size);
    draw_meshes(bake, time, blurred);
    if (shutter > 0)
        draw_cards(bake.clips[0], time, shutter);
    save_picture(argv[4], picture_size);
    return 0;
} catch (const std::exception& problem) {
    std::cerr << "renderer: " << problem.what() << '\n';
    return 1;
}
