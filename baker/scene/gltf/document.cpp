#include "baker/scene/gltf/document.h"

#include "baker/scene/binary_file.h"
#include "baker/scene/gltf/draco.h"
#include "baker/scene/gltf/extensions.h"
#include "baker/scene/gltf/meshopt.h"
#include "baker/scene/gltf/placeholders.h"
#include "baker/scene/gltf/pointers.h"
#include "baker/scene/import_limits.h"
#include "baker/scene/problems.h"
#include "baker/scene/text.h"

#include <cstring>

namespace wingbeat::gltf {
namespace {

[[noreturn]] void fail_other_version() {
    fail(Fault::input, "it is not glTF 2.0. Export it again as glTF 2.0.");
}

template <typename Integer>
double load_integer(const std::uint8_t* bytes, bool normalised) {
    const double number = number_at<Integer>(bytes);
    return normalised ? std::max(number / std::numeric_limits<Integer>::max(), -1.0) : number;
}

double load_component(const std::uint8_t* bytes, int type, bool normalised) {
    switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
        return load_integer<std::int8_t>(bytes, normalised);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
        return load_integer<std::uint8_t>(bytes, normalised);
    case TINYGLTF_COMPONENT_TYPE_SHORT:
        return load_integer<std::int16_t>(bytes, normalised);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return load_integer<std::uint16_t>(bytes, normalised);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
        return load_integer<std::uint32_t>(bytes, normalised);
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
        return number_at<float>(bytes);
    default:
        fail_damaged("an accessor has an unknown component type");
    }
}

/// Where a run of elements lies in a buffer view.
struct Elements {
    int view;
    std::size_t offset;
    std::size_t count;
    std::size_t width;
    int component_type;
    bool normalised;
};

std::vector<double> read_elements(const tinygltf::Model& model, const Elements& elements) {
    const std::span<const std::uint8_t> bytes = view_bytes(model, elements.view);
    const std::size_t component_size = std::max(tinygltf::GetComponentSizeInBytes(elements.component_type), 1);
    const std::size_t element_size = component_size * elements.width;
    const std::size_t stride = std::max(model.bufferViews[elements.view].byteStride, element_size);
    if (elements.count > 0 && (elements.offset > bytes.size() ||
                               (elements.count - 1) * stride + element_size > bytes.size() - elements.offset))
        fail_damaged("an accessor runs past the end of its buffer view");
    std::vector<double> numbers;
    numbers.reserve(elements.count * elements.width);
    for (std::size_t element = 0; element < elements.count; ++element)
        for (std::size_t i = 0; i < elements.width; ++i)
            numbers.push_back(load_component(&bytes[elements.offset + element * stride + i * component_size],
                                             elements.component_type, elements.normalised));
    return numbers;
}

constexpr std::size_t glb_header_size = 20; ///< The file's header and the JSON chunk's.

/// The file's JSON. tinygltf recurses through JSON values, and trusts the length of a binary chunk.
std::string_view checked_json(std::span<const std::uint8_t> file, bool binary) {
    std::string_view json = as_text(file);
    if (binary) {
        if (file.size() < glb_header_size || number_at<std::uint32_t>(&file[8]) > file.size())
            fail_damaged("it is shorter than its header says");
        if (number_at<std::uint32_t>(&file[4]) != 2)
            fail_other_version();
        for (std::size_t chunk = 12; chunk + 8 <= number_at<std::uint32_t>(&file[8]);) {
            chunk += std::size_t{8} + number_at<std::uint32_t>(&file[chunk]);
            if (chunk > file.size())
                fail_damaged("a chunk runs past the end");
        }
        json = json.substr(glb_header_size, number_at<std::uint32_t>(&file[12]));
    }
    std::size_t depth = 0;
    bool quoted = false;
    for (std::size_t i = 0; i < json.size(); ++i) {
        if (json[i] == '\\')
            ++i;
        else if (json[i] == '"')
            quoted = !quoted;
        else if (!quoted && (json[i] == '{' || json[i] == '['))
            check_limit(++depth, limits::nesting, "levels of nesting");
        else if (!quoted && (json[i] == '}' || json[i] == ']') && depth > 0)
            --depth;
    }
    return json;
}

Bytes glb_with_json(std::span<const std::uint8_t> glb, std::size_t old_size, std::string json) {
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const auto store = [](std::uint8_t* bytes, std::size_t size) {
        const auto word = static_cast<std::uint32_t>(size);
        std::memcpy(bytes, &word, sizeof word);
    };
    const std::span<const std::uint8_t> rest = glb.subspan(glb_header_size + old_size);
    Bytes file(glb_header_size + json.size() + rest.size());
    std::copy_n(glb.begin(), glb_header_size, file.begin());
    std::ranges::copy(rest, std::ranges::copy(json, file.begin() + glb_header_size).out);
    store(&file[8], number_at<std::uint32_t>(&glb[8]) - old_size + json.size());
    store(&file[12], json.size());
    return file;
}

/// tinygltf 2.9 ignores the file callbacks unless all are given, and has one that Debian 12's 2.7 lacks.
template <typename Callbacks>
void complete_callbacks(Callbacks& files) {
    files.WriteWholeFile = [](std::string*, const std::string&, const Bytes&, void*) { return false; };
    if constexpr (requires { files.GetFileSizeInBytes; })
        files.GetFileSizeInBytes = [](std::size_t* size, std::string*, const std::string& path, void*) {
            *size = std::filesystem::file_size(from_utf8(valid_utf8(path)));
            return true;
        };
}

/// tinygltf's own callbacks decode every image, and do not take UTF-8 paths everywhere.
void set_callbacks(tinygltf::TinyGLTF& loader, SideFiles& side_files) {
    tinygltf::FsCallbacks files{};
    files.user_data = &side_files;
    files.FileExists = [](const std::string& path, void* record) {
        return look_for(*static_cast<SideFiles*>(record), path);
    };
    files.ExpandFilePath = [](const std::string& path, void*) { return path; };
    files.ReadWholeFile = [](Bytes* bytes, std::string*, const std::string& path, void*) {
        const std::filesystem::path file = from_utf8(valid_utf8(path));
        check_limit(std::filesystem::file_size(file), limits::file_bytes, "bytes in a file that it names");
        *bytes = read_file(file);
        return true;
    };
    complete_callbacks(files);
    loader.SetFsCallbacks(files);
    loader.SetImageLoader(
        [](tinygltf::Image* image, int, std::string*, std::string*, int, int, const unsigned char* bytes, int size,
           void*) {
            if (image->bufferView < 0) // A view's range is not checked yet.
                image->image.assign(bytes, bytes + size);
            return true;
        },
        nullptr);
}

} // namespace

tinygltf::Model read_document(std::span<const std::uint8_t> file, SideFiles& side_files, Parts parts) {
    const bool binary = as_text(file).starts_with("glTF");
    const std::string_view json = checked_json(file, binary);
    Bytes completed;
    const bool compressed = json.find("_compression\"") != std::string_view::npos;
    const bool points = json.find("KHR_animation_pointer") != std::string_view::npos;
    if (compressed || points) {
        std::string filled = compressed ? fill_placeholders(json, binary, side_files) : std::string(json);
        if (points)
            filled = resolve_pointers(filled);
        completed = binary ? glb_with_json(file, json.size(), filled) : Bytes(filled.begin(), filled.end());
        file = completed;
    }

    tinygltf::TinyGLTF loader;
    set_callbacks(loader, side_files);
    const std::filesystem::path& folder = side_files.folder;
    tinygltf::Model model;
    std::string problem;
    std::string remark;
    const auto size = static_cast<unsigned>(file.size());
    const bool loaded =
        binary ? loader.LoadBinaryFromMemory(&model, &problem, &remark, file.data(), size, to_utf8(folder))
               : loader.LoadASCIIFromString(&model, &problem, &remark, as_text(file).data(), size, to_utf8(folder));

    check_required_extensions(model.extensionsRequired);
    if (model.asset.version.starts_with("1"))
        fail_other_version();
    if (!loaded) {
        const std::string first_line = valid_utf8(problem.substr(0, std::min(problem.find('\n'), std::size_t{200})));
        if (first_line.starts_with("File not found"))
            fail(Fault::input, "its buffer is missing ({}). Keep the .bin file beside it, or export a .glb.",
                 first_line);
        fail_damaged(first_line);
    }
    decompress_meshopt(model);
    if (parts == Parts::all)
        decompress_draco(model);
    return model;
}

void move_into_view(tinygltf::Model& model, tinygltf::BufferView& view, Bytes contents) {
    view.buffer = static_cast<int>(model.buffers.size());
    view.byteOffset = 0;
    view.byteLength = contents.size();
    model.buffers.emplace_back().data = std::move(contents);
}

std::span<const std::uint8_t> view_bytes(const tinygltf::Model& model, int view) {
    return view_bytes(model, checked_item(model.bufferViews, view, "buffer view"));
}

std::span<const std::uint8_t> view_bytes(const tinygltf::Model& model, const tinygltf::BufferView& range) {
    const Bytes& buffer = checked_item(model.buffers, range.buffer, "buffer").data;
    if (range.byteOffset > buffer.size() || range.byteLength > buffer.size() - range.byteOffset)
        fail_damaged("a buffer view runs past the end of its buffer");
    return std::span(buffer).subspan(range.byteOffset, range.byteLength);
}

std::vector<double> read_accessor(const tinygltf::Model& model, int accessor, std::size_t width) {
    const tinygltf::Accessor& source = checked_item(model.accessors, accessor, "accessor");
    if (tinygltf::GetNumComponentsInType(source.type) != static_cast<int>(width))
        fail_damaged(fmt::format("accessor {} has the wrong type", accessor));
    check_limit(source.count, limits::array_values / width, "elements in one accessor");
    std::vector<double> numbers = source.bufferView < 0
                                      ? std::vector<double>(source.count * width)
                                      : read_elements(model, {source.bufferView, source.byteOffset, source.count, width,
                                                              source.componentType, source.normalized});
    if (!source.sparse.isSparse)
        return numbers;

    const auto& indices = source.sparse.indices;
    const auto& values = source.sparse.values;
    const std::size_t replaced = checked_index(source.sparse.count, source.count + 1, "sparse element");
    const std::vector<double> places =
        read_elements(model, {indices.bufferView, static_cast<std::size_t>(indices.byteOffset), replaced, 1,
                              indices.componentType, false});
    const std::vector<double> replacements =
        read_elements(model, {values.bufferView, static_cast<std::size_t>(values.byteOffset), replaced, width,
                              source.componentType, source.normalized});
    for (std::size_t i = 0; i < replaced; ++i)
        std::copy_n(&replacements[i * width], width,
                    &numbers[checked_index(places[i], source.count, "sparse element") * width]);
    return numbers;
}

} // namespace wingbeat::gltf
