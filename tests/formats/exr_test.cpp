// Our own compression of EXR chunks, read back by OpenEXR.

#include "formats/exr.h"
#include "tests/support/catch.h"
#include "tests/support/scratch_folder.h"

#include <random>

using namespace wingbeat;
using namespace wingbeat::test;

TEST_CASE("a texture of any size, smooth or noisy, is read back bit for bit and always written alike") {
    const ScratchFolder folder;
    std::mt19937 random(5);
    for (int trial = 0; trial < 60; ++trial) {
        const auto up_to = [&](unsigned most) { return static_cast<int>(1 + random() % most); };
        DataTexture texture{"", up_to(trial % 3 == 0 ? 2 : 300), up_to(trial % 4 == 0 ? 2 : 400)};
        // Each band has its own noise, so that the code fitted to some chunks meets bytes that those lack.
        for (int row = 0, noise = 1; row < texture.height; ++row) {
            noise = row % 16 == 0 ? std::array{1, 2, 40, 0x7800}[random() % 4] : noise;
            for (int i = 0; i < 4 * texture.width; ++i)
                texture.halves.push_back(
                    static_cast<std::uint16_t>(0x3FF + up_to(noise) + (noise > 40 && random() % 2 ? 0x8000 : 0)));
        }
        CAPTURE(trial, texture.width, texture.height);
        write_exr(folder.path / "first.exr", texture);
        write_exr(folder.path / "second.exr", texture);
        CHECK((read_file(folder.path / "first.exr") == read_file(folder.path / "second.exr")));
        DataTexture read{"", texture.width, texture.height};
        read_exr(folder.path / "first.exr", read);
        CHECK((read.halves == texture.halves));
    }
}

TEST_CASE("a smooth texture shrinks") {
    const ScratchFolder folder;
    DataTexture texture{"", 256, 256};
    for (std::size_t i = 0; i < texture.bytes() / 2; ++i)
        texture.halves.push_back(static_cast<std::uint16_t>(0x400 + i / 64));
    write_exr(folder.path / "ramp.exr", texture);
    CHECK(std::filesystem::file_size(folder.path / "ramp.exr") < texture.bytes() / 10);
}
