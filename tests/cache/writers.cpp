#include "tests/cache/writers.h"

#include <fmt/format.h>

#include <cstdint>

namespace wingbeat::test {
namespace {

template <typename Number>
std::string little(Number number) {
    return raw(std::vector{number});
}

template <typename Number>
std::string big(Number number) {
    const std::string bytes = little(number);
    return {bytes.rbegin(), bytes.rend()};
}

template <typename Number>
std::string big_points(const std::vector<glm::vec3>& points) {
    std::string bytes;
    for (const glm::vec3& point : points)
        bytes += big<Number>(point.x) + big<Number>(point.y) + big<Number>(point.z);
    return bytes;
}

std::string counted(const std::string& text) {
    return little(static_cast<std::uint32_t>(text.size())) + text;
}

struct Ogawa {
    std::string bytes = std::string("Ogawa\xFF\0\1", 8) + little(std::uint64_t{0});

    std::uint64_t append(std::uint64_t count, const std::string& content) {
        bytes += little(count) + content;
        return bytes.size() - content.size() - 8;
    }

    std::uint64_t data(const std::string& content) { return append(content.size(), content) | std::uint64_t{1} << 63; }
    std::uint64_t group(const std::vector<std::uint64_t>& entries) { return append(entries.size(), raw(entries)); }

    std::uint64_t samples(const AbcProperty& property) {
        std::vector<std::uint64_t> entries;
        for (const std::string& sample : property.samples) {
            entries.push_back(data(std::string(16, 'h') + sample));
            if (property.kind == AbcProperty::array)
                entries.push_back(data(""));
        }
        return group(entries);
    }

    std::uint64_t compound(const std::vector<AbcProperty>& parts) {
        std::vector<std::uint64_t> entries;
        std::string headers;
        for (const AbcProperty& part : parts) {
            const bool sampled = part.kind != AbcProperty::compound;
            entries.push_back(sampled ? samples(part) : compound(part.parts));
            // Counts of 32 bits, a time sampling, and metadata in place.
            headers +=
                little<std::uint32_t>(part.kind | 2 << 2 | part.type << 4 | 1 << 8 | part.width << 12 | 0xFF << 20);
            if (sampled)
                headers += little(static_cast<std::uint32_t>(part.samples.size())) + little(1);
            headers += counted(part.name) + counted(part.metadata);
        }
        entries.push_back(data(headers));
        return group(entries);
    }

    std::uint64_t object(const AbcObject& source) {
        std::vector<std::uint64_t> entries = {compound(source.properties)};
        std::string headers;
        for (const AbcObject& child : source.children) {
            entries.push_back(object(child));
            headers += counted(child.name) + '\xFF' + counted(child.metadata);
        }
        entries.push_back(data(headers + std::string(32, 'h')));
        return group(entries);
    }
};

} // namespace

std::string pc2_file(const PointFrames& frames, float first_frame, float step) {
    std::string bytes = std::string("POINTCACHE2\0", 12) + little(1) + little(static_cast<int>(frames[0].size())) +
                        little(first_frame) + little(step) + little(static_cast<int>(frames.size()));
    for (const std::vector<glm::vec3>& frame : frames)
        bytes += raw(frame);
    return bytes;
}

std::string mdd_file(const PointFrames& frames, const std::vector<float>& times) {
    std::string bytes = big(static_cast<int>(frames.size())) + big(static_cast<int>(frames[0].size()));
    for (const float time : times)
        bytes += big(time);
    for (const std::vector<glm::vec3>& frame : frames)
        bytes += big_points<float>(frame);
    return bytes;
}

std::string MayaCache::description(int first, int last) const {
    return fmt::format(R"(<?xml version="1.0"?><Autodesk_Cache_File><cacheType Type="{}" Format="{}"/>
        <cacheTimePerFrame TimePerFrame="6000"/><Channels><channel0 ChannelName="sheetShape" SamplingType="Regular"
        ChannelInterpretation="positions" SamplingRate="6000" StartTime="{}" EndTime="{}"/></Channels>
        </Autodesk_Cache_File>)",
                       file_a_frame ? "OneFilePerFrame" : "OneFile", wide ? "mcx" : "mcc", 6000 * first, 6000 * last);
}

std::string MayaCache::data(const PointFrames& frames, int first) const {
    const auto head = [&](const std::string& tag, std::size_t size) {
        return wide ? tag + big(0) + big<std::uint64_t>(size) : tag + big(static_cast<std::uint32_t>(size));
    };
    const auto chunk = [&](const std::string& tag, const std::string& content) {
        return head(tag, content.size()) + content + std::string(-content.size() % (wide ? 8 : 4), '\0');
    };
    const auto group = [&](const std::string& content) {
        return head(wide ? "FOR8" : "FOR4", content.size()) + content;
    };
    std::string bytes = group("CACH" + chunk("STIM", big(6000 * first)));
    for (const std::vector<glm::vec3>& frame : frames)
        bytes +=
            group("MYCH" + (file_a_frame ? "" : chunk("TIME", big(6000 * first++))) +
                  chunk("CHNM", std::string("sheetShape\0", 11)) + chunk("SIZE", big(static_cast<int>(frame.size()))) +
                  (doubles ? chunk("DVCA", big_points<double>(frame)) : chunk("FVCA", big_points<float>(frame))));
    return bytes;
}

AbcObject abc_mesh(const std::string& name, const PointFrames& frames, const std::vector<int>& sizes,
                   const std::vector<int>& corners) {
    AbcProperty points{"P", AbcProperty::array, AbcProperty::f32, 3};
    for (const std::vector<glm::vec3>& frame : frames)
        points.samples.push_back(raw(frame));
    const AbcProperty geometry{.name = ".geom",
                               .parts = {points,
                                         {".faceCounts", AbcProperty::array, AbcProperty::i32, 1, {raw(sizes)}},
                                         {".faceIndices", AbcProperty::array, AbcProperty::i32, 1, {raw(corners)}}}};
    return {name, "schema=AbcGeom_PolyMesh_v1", {geometry}};
}

AbcObject abc_xform(const std::string& name, const std::vector<int>& operations,
                    const std::vector<std::vector<double>>& samples, const std::vector<AbcObject>& children) {
    AbcProperty codes{".ops", AbcProperty::scalar, AbcProperty::u8, static_cast<unsigned>(operations.size()), {""}};
    for (const int operation : operations)
        codes.samples[0] += static_cast<char>(operation << 4);
    AbcProperty values{".vals", AbcProperty::scalar, AbcProperty::f64, static_cast<unsigned>(samples[0].size())};
    for (const std::vector<double>& sample : samples)
        values.samples.push_back(raw(sample));
    return {name, "schema=AbcGeom_Xform_v3", {{.name = ".xform", .parts = {codes, values}}}, children};
}

std::string abc_file(const std::vector<AbcObject>& objects, double cycle, const std::vector<double>& times) {
    const auto sampling = [](double every, const std::vector<double>& at) {
        return little(0) + little(every) + little(static_cast<int>(at.size())) + raw(at);
    };
    Ogawa file;
    const std::uint64_t root =
        file.group({file.data(little(0)), file.data(little(10808)), file.object({.children = objects}), file.data(""),
                    file.data(sampling(1, {0}) + sampling(cycle, times)), file.data("")});
    return file.bytes.replace(8, 8, little(root));
}

} // namespace wingbeat::test
