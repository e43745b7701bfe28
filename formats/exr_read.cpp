#include "base/error.h"
#include "formats/exr.h"

#include <IexBaseExc.h>
#include <ImfRgbaFile.h>
#include <ImfThreading.h>

#include <thread>

namespace wingbeat {

void read_exr(const std::filesystem::path& path, DataTexture& texture) {
    static_assert(sizeof(Imf::Rgba) == 4 * sizeof(std::uint16_t));
    Imf::setGlobalThreadCount(static_cast<int>(std::thread::hardware_concurrency()));
    try {
        Imf::RgbaInputFile input(to_utf8(path).c_str());
        if (input.dataWindow() != Imath::Box2i({0, 0}, {texture.width - 1, texture.height - 1}) ||
            input.channels() != Imf::WRITE_RGBA)
            fail(Fault::input, "{} is not the {} x {} RGBA image that its manifest describes", texture.file,
                 texture.width, texture.height);
        texture.halves.resize(texture.bytes() / 2);
        input.setFrameBuffer(reinterpret_cast<Imf::Rgba*>(texture.halves.data()), 1, texture.width);
        input.readPixels(0, texture.height - 1);
    } catch (const Iex::BaseExc& problem) {
        fail(Fault::input, "{} is missing or damaged ({})", texture.file, problem.what());
    }
}

} // namespace wingbeat
