#include "baker/scene/fbx/records.h"

#include "baker/scene/problems.h"
#include "baker/scene/text.h"

namespace wingbeat::fbx {

const Record& Record::operator[](std::string_view child_name) const {
    static const Record none;
    const auto found =
        std::find_if(children.begin(), children.end(), [&](const Record& child) { return child.name == child_name; });
    return found == children.end() ? none : *found;
}

bool is_fbx(std::span<const std::uint8_t> file) {
    return as_text(file).starts_with(binary_magic) || as_text(file).starts_with("; FBX");
}

void check_version(std::int64_t version) {
    if (version < 7000)
        fail(Fault::input, "it is FBX version {}, which is too old. Export it again as FBX 2011 or later.", version);
}

Container read_container(std::span<const std::uint8_t> file) {
    Container container = as_text(file).starts_with(binary_magic) ? read_binary(file) : read_ascii(as_text(file));
    for (const char* section : {"Objects", "Connections"})
        if (!container.root[section].exists())
            fail_damaged(fmt::format("it has no {} section", section));
    return container;
}

} // namespace wingbeat::fbx
