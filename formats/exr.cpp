#include "formats/exr.h"

#include "formats/error.h"

#include <IexBaseExc.h>
#include <ImfHeader.h>
#include <ImfRgbaFile.h>
#include <ImfStdIO.h>
#include <ImfThreading.h>

#include <fstream>
#include <thread>

namespace wingbeat {
namespace {

static_assert(sizeof(Imf::Rgba) == 4 * sizeof(std::uint16_t));

void start_threads() {
    if (Imf::globalThreadCount() == 0)
        Imf::setGlobalThreadCount(static_cast<int>(std::thread::hardware_concurrency()));
}

} // namespace

void write_exr(const std::filesystem::path& path, const DataTexture& texture) {
    start_threads();
    // OpenEXR's own file stream finishes in a destructor, which hides a full disk.
    std::ofstream file(path, std::ios::binary);
    try {
        Imf::StdOFStream stream(file, texture.file.c_str());
        Imf::Header header(texture.width, texture.height);
        header.compression() = Imf::ZIP_COMPRESSION;
        header.zipCompressionLevel() = 1; // Higher levels take twice as long to save a few percent.
        Imf::RgbaOutputFile output(stream, header, Imf::WRITE_RGBA);
        output.setFrameBuffer(reinterpret_cast<const Imf::Rgba*>(texture.halves.data()), 1, texture.width);
        output.writePixels(texture.height);
    } catch (const Iex::BaseExc&) {
        file.setstate(std::ios::failbit);
    }
    finish_writing(file, path);
}

void read_exr(const std::filesystem::path& path, DataTexture& texture) {
    start_threads();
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
