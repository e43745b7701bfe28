// Loads a bake as a renderer would, and lists what it would upload: inspect FOLDER

#include <wingbeat/reader.h>

#include <iostream>

namespace {

/// A texture that has `bytes` is uploaded as those, and any other as its `halves`.
void list(const char* name, const wingbeat::reader::Texture& texture) {
    if (texture.width > 0)
        std::cout << name << ": " << texture.width << " x " << texture.height << " texels of "
                  << (texture.bytes.empty() ? "RGBA16F" : "RGBA8") << '\n';
}

} // namespace

int main(int argc, char** argv) {
    if (argc != 2) {
        std::cerr << "usage: inspect FOLDER\n";
        return 2;
    }
    try {
        const wingbeat::reader::Bake bake = wingbeat::reader::load(argv[1]);
        for (const auto& mesh : bake.meshes)
            std::cout << "mesh " << mesh.name << ": " << mesh.geometry.indices.size() / 3 << " triangles\n";
        for (const auto& picture : bake.pictures)
            std::cout << "picture: " << picture.width << " x " << picture.height << '\n';
        for (const auto& page : bake.pages)
            std::cout << "page: " << page.animation.width << " x " << page.animation.height << " texels\n";
        for (const auto& clip : bake.clips) {
            std::cout << "clip " << clip.name << ": " << clip.duration << " s, " << clip.blur.size() << " blurred\n";
            for (const auto& part : clip.blur) {
                list("volume", part.volume);
                list("cards", part.cards);
            }
        }
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 3;
    }
}
